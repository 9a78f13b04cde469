#pragma once

#include <map>
#include <set>

#include "platform/storage.h"

// Noticing files that change on disk.

namespace pinhole {

class Watcher {
 public:
  explicit Watcher(const Storage& storage) : storage_(storage) {}

  /// Watches these and no others. One that is new counts as unchanged in the state that it has now.
  void follow(const std::set<std::string>& files);
  bool empty() const { return files_.empty(); }

  /// Those that have changed and then stayed as they are since the last call, so that none is read half written.
  std::vector<std::string> poll();

 private:
  struct Entry {
    std::optional<FileInfo> reported;
    std::optional<FileInfo> seen;
  };

  const Storage& storage_;
  std::map<std::string, Entry> files_;
};

}  // namespace pinhole
