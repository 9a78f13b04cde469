#pragma once

#include "app/asset_store.h"
#include "pipeline/matrices.h"
#include "scene/editor.h"

// From a list of files to a session.

namespace pinhole {

struct OpenRequest {
  /// Models, `builtin:NAME`s and at most one scene, lesson or `lesson:NAME`; with none, the default scene.
  std::vector<std::string> files;
  /// A document that is in no file, such as a link's, in place of the default scene.
  std::optional<Document> document;
};

struct Opened {
  Document document;
  std::string file;  ///< The scene or lesson among them.
  std::uint64_t fingerprint = 0;
  std::vector<std::string> chosen;  ///< As in Session.
  bool onlyModels = false;
  std::vector<std::string> notices;
  std::vector<Asset> assets;  ///< One that the document names may have failed; one that was named itself has not.
};

bool isDocumentName(std::string_view name);
/// Whether it is a file's, and not that of something built in.
bool isStoredName(const std::string& name);

using ReadAsset = std::function<Asset(const Source&, const MemoryFiles::Contents& packed)>;

/// Without `read`, no model or image is read. Throws what that throws, or a runtime_error that names the file.
Opened openFiles(const Storage& storage, const OpenRequest& request, const ReadAsset& read);

/// What the command line or a link adds to the files.
struct Start {
  Patch set;
  std::optional<int> step;  ///< From 1.
  bool answered = false;
  Renumbering::Places moved;  ///< How `set` moves the elements that the step's caption names.
  bool sameOpening = false;   ///< The open document is being read again.
};

/// How the views of a scene are laid out.
struct Framing {
  Rect area;
  int gap = 0;
};

/// Gives an `auto` EYE and AT the values that suit the camera's view in that layout.
PinCamera pinFor(Assets& assets, const Framing& framing);

/// The session at that step, with those changes. Throws BadValue where they do not suit its document.
Session atStart(Session session, const Start& start, const PinCamera& pin);

/// Hands the assets to the store and fits the camera. Throws BadValue where `start` does not suit the document.
Session startSession(Opened opened, const Start& start, AssetStore& assets, const Framing& framing);

}  // namespace pinhole
