#pragma once

#include <cstdint>
#include <map>

#include "platform/storage.h"

namespace pinhole {

/// A scene, lesson or shader as UTF-8. Throws InputError.
std::string readText(const Files& files, const std::string& name);

/// Notices files that change on disk.
class Watcher {
 public:
  explicit Watcher(const Storage& storage) : storage_(storage) {}

  /// Takes the file as it is now for unchanged.
  void watch(const std::string& file);
  void watchIfNew(const std::string& file);
  void clear() { files_.clear(); }
  bool empty() const { return files_.empty(); }

  /// Those that have changed and then stayed as they are since the last call, so that none is read half written.
  std::vector<std::string> poll();

 private:
  struct Entry {
    std::optional<FileInfo> read;
    std::optional<FileInfo> seen;
  };

  const Storage& storage_;

  std::map<std::string, Entry> files_;
};

}  // namespace pinhole
