#pragma once

#include "app/asset.h"

// Putting a document's models, images and font inside it, and nothing else from the disk.

namespace pinhole {

/// What becomes of a file that the user has not chosen, and that is not in the folder of a model or scene that they
/// have.
enum class OutsideFiles { ask, pack, omit };

struct PackRequest {
  Document document;
  std::vector<std::string> chosen;  ///< As in Session.
  OutsideFiles outside = OutsideFiles::ask;
  bool keepHidden = false;  ///< Also pack what only objects that never show use.
};

struct Packed {
  Document document;
  /// Where the request is to ask and there are such files, they are listed here, and the rest means nothing.
  std::vector<std::string> outside;
  std::set<std::string> omitted;  ///< Without their folders.
};

/// Throws where a file cannot be read.
Packed pack(const Storage& storage, const PackRequest& request, Progress& progress);

/// A sentence on what is inside, and on what is not.
std::string contentsOf(const Packed& packed);

}  // namespace pinhole
