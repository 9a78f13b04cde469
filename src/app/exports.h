#pragma once

#include "app/figure.h"

// Forms in which a scene or lesson leaves Pinhole.

namespace pinhole {

/// The document with its models, materials, images and font inside it. Throws where one of them cannot be read.
Document packed(Document document, AssetStore& assets);

/// One self-contained HTML page with each step's picture, caption and numbers. `set` is applied to every step.
std::string handoutOf(const Document& document, const Patch& set, AssetStore& assets, const FigureOptions& options);

/// A command for a POSIX shell that opens the window on this scene. `saved` says that the session's file is current.
std::string commandLineOf(const Session& session, bool saved);

}  // namespace pinhole
