#pragma once

#include "app/opening.h"
#include "scene/link.h"
#include "ui/share.h"

// From a session to a link, and back.

namespace pinhole {

/// `siteFolder` is where the files that are hosted beside the page lie; empty if none are. Throws a runtime_error,
/// which says why, where the session uses other files.
Link linkOf(const Editor& editor, const std::string& siteFolder);

bool isSiteAddress(std::string_view site);

/// The link for a class, in which the camera is as on this screen. Where it is too long for a QR code, the code holds
/// the present step alone, if that fits.
ui::Share shareOf(Editor editor, std::string site, const std::string& siteFolder);

struct LinkRequest {
  OpenRequest open;
  Start start;
};

/// Throws InputError where the link names files and none are hosted.
LinkRequest requestOf(Link link, const std::string& siteFolder);

}  // namespace pinhole
