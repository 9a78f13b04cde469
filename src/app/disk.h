#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace pinhole {

/// Writes beside the file and then renames, so that a failure leaves the old one whole. Throws InputError.
void writeAtomically(const std::string& file, std::string_view bytes);

/// Returns whether it was there, and is gone.
bool eraseFile(const std::string& file);

/// A scene, lesson or shader as UTF-8. Throws InputError.
std::string readText(const std::string& file);

std::string absoluteName(const std::string& file);

/// Notices files that change on disk.
class Watcher {
 public:
  /// Takes the file as it is now for unchanged.
  void watch(const std::string& file);
  void watchIfNew(const std::string& file);
  void clear() { files_.clear(); }
  bool empty() const { return files_.empty(); }

  /// Those that have changed and then stayed as they are since the last call, so that none is read half written.
  std::vector<std::string> poll();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  struct Entry {
    Stamp read;
    Stamp seen;
  };

  static Stamp stampOf(const std::string& file);

  std::map<std::string, Entry> files_;
};

}  // namespace pinhole
