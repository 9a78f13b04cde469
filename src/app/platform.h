#pragma once

#include <memory>

#include "platform/storage.h"
#include "ui/host.h"

namespace pinhole {

/// What the application asks of a shell. The defaults suit a run with no window, which remembers nothing.
class Platform {
 public:
  explicit Platform(const Storage& storage) : storage_(storage) {}
  virtual ~Platform() = default;

  const Storage& storage() const { return storage_; }

  /// Where preferences and autosaves are kept; empty to keep none.
  virtual std::string stateFolder() { return {}; }
  /// Holds a file against other processes until the result is destroyed or this one dies. Null if another holds it.
  virtual std::shared_ptr<void> lock(const std::string& /*file*/) { return std::make_shared<int>(); }

  /// Asks for `App::update` to be called soon. Any thread may call it.
  virtual void wake() {}
  virtual void quit() {}
  virtual void setTitle(const std::string& /*title*/) {}
  virtual void report(const ui::Message& /*message*/) {}

  virtual std::string clipboard() { return {}; }
  virtual void setClipboard(const std::string& /*text*/) {}

  virtual std::vector<std::string> monitors() { return {}; }
  /// On the named monitor, or else on the one that the window is on.
  virtual void setFullScreen(bool /*on*/, const std::string& /*monitor*/) {}

  /// Shows the system's file picker, which later calls `App::choose`. Returns false if there is none.
  virtual bool pick(ui::Purpose /*purpose*/, const std::string& /*suggestedName*/) { return false; }
  /// Replaces a file with these bytes, or leaves it whole and throws InputError.
  virtual void write(const std::string& file, std::string_view bytes) { storage_.write(file, bytes); }

 private:
  const Storage& storage_;
};

}  // namespace pinhole
