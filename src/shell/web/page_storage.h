#pragma once

// Storage over the page's files (web/file-store.js) or a worker's (web/workers/worker.js).

#include <emscripten/val.h>

#include <functional>

#include "platform/storage.h"

namespace pinhole::web {

/// Where the files beside the page appear.
constexpr std::string_view kSiteFolder = "/site";

class PageStorage final : public Storage {
 public:
  /// `reading` is called for each block of a file that is read as a stream.
  explicit PageStorage(
      emscripten::val files, std::function<void()> reading = [] {})
      : files_(std::move(files)), reading_(std::move(reading)) {}

  std::string read(const std::string& name, std::uint64_t limit) const override;
  OpenFile open(const std::string& name, std::uint64_t limit) const override;
  std::vector<std::string> list(const std::string& folder) const override;
  bool hasUnlisted(const std::string& name) const override;

  void write(const std::string& name, std::string_view bytes) const override;
  bool remove(const std::string& name) const override;
  void makeFolder(const std::string& /*name*/, bool /*ownerOnly*/) const override {}
  std::optional<FileInfo> info(const std::string& name) const override;

  std::string absolute(const std::string& name) const override;
  std::string canonical(const std::string& name) const override { return absolute(name); }
  bool same(const std::string& first, const std::string& second) const override {
    return absolute(first) == absolute(second);
  }

 private:
  emscripten::val openFile(const std::string& name, std::uint64_t limit) const;

  emscripten::val files_;
  std::function<void()> reading_;
};

}  // namespace pinhole::web
