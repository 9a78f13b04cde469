#pragma once

#include <optional>
#include <set>

#include "import/import.h"
#include "shell/android/system.h"

namespace pinhole::android {

/// Gives streams the paths that the rest of Pinhole works with. Each choice in the picker gets a box: a folder of its
/// own in the application's storage, which outlives both the process and the permission to read the stream.
class ImportCache {
 public:
  ImportCache(System& system, std::string folder) : system_(system), folder_(std::move(folder)) {}

  /// Copies files, and from folders whatever a model or scene can use. Returns the copies that are to be opened for
  /// that purpose. Any thread may call it. Throws Cancelled or a runtime_error, and then keeps nothing.
  std::vector<std::string> take(ui::Purpose purpose, const std::vector<std::string>& uris, Progress& progress) const;

  /// A path that stands for a stream to write, and ends in `ending`.
  std::string reserve(const std::string& uri, std::string_view ending) const;
  /// The stream that a reserved path stands for.
  std::optional<std::string> destinationOf(const std::string& file) const;

  /// Deletes every box that holds none of these.
  void keepOnly(const std::set<std::string>& files) const;
  /// The text with the paths in it as the user knows them, without the boxes.
  std::string withoutBoxes(std::string text) const;

 private:
  std::string newBox() const;
  /// Empty for a file that is in none.
  std::string boxOf(const std::string& file) const;

  System& system_;
  std::string folder_;
};

}  // namespace pinhole::android
