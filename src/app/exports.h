#pragma once

#include "scene/session.h"

// Forms in which a scene or lesson leaves Pinhole.

namespace pinhole {

/// A page that runs a document, from the platform's template and the JSON of a packed document.
std::string publishedPage(std::string page, std::string_view document);

/// A command for a POSIX shell that opens the window on this scene. `saved` says that the session's file is current.
std::string commandLineOf(const Session& session, bool saved);

}  // namespace pinhole
