#pragma once

#include "app/asset_store.h"
#include "pipeline/matrices.h"
#include "scene/editor.h"

// From a list of files to a session.

namespace pinhole {

struct Opened {
  Document document;
  std::string file;  ///< The scene or lesson among them.
  bool onlyModels = false;
  std::vector<std::string> notices;
  std::vector<Asset> assets;  ///< One that the document names may have failed; one that was named itself has not.
};

bool isDocumentName(std::string_view name);

/// Reads models, `builtin:NAME`s and at most one scene, lesson or `lesson:NAME`; with none, the default scene. Any
/// thread may call it. Throws Cancelled, or a runtime_error that names the file.
Opened readFiles(const Storage& storage, const std::vector<std::string>& files, Progress& progress);

/// What the command line adds to the files.
struct Start {
  Patch set;
  std::optional<int> step;  ///< From 1.
  bool answered = false;
};

/// How the views of a scene are laid out.
struct Framing {
  Rect area;
  int gap = 0;
};

/// Gives an `auto` EYE and AT the values that suit the camera's view in that layout.
PinCamera pinFor(Assets& assets, const Framing& framing);

/// Hands the assets to the store and fits the camera. Throws BadValue where `start` does not suit the document.
Session startSession(Opened opened, const Start& start, AssetStore& assets, const Framing& framing);

}  // namespace pinhole
