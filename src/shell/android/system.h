#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ui/host.h"

// What the Android shell asks of Java.

namespace pinhole::android {

enum class Keyboard { none, number, text };
/// Has the numbers of the constants in Bridge.java.
enum class Picker { filesOrFolder, oneFile, create };

/// A file or folder of some document provider's. Its name is whatever the provider says.
struct Entry {
  std::string uri;
  std::string name;
  bool folder = false;
  std::int64_t size = 0;  ///< 0 where it is not known.
};

/// What Android does for the application. A call that fails throws a runtime_error.
class System {
 public:
  virtual ~System() = default;

  virtual void requestFrame() = 0;
  /// Asks for `Phone::update` at once. Any thread may call it.
  virtual void wake() = 0;
  /// Asks for `Phone::update` after a delay, cancelling the previous delayed request.
  virtual void wakeAfter(double seconds) = 0;
  virtual void quit() = 0;

  virtual void showKeyboard(Keyboard keyboard) = 0;
  virtual void styleBars(bool hidden, bool light) = 0;
  virtual std::string clipboard() = 0;
  virtual void setClipboard(const std::string& text) = 0;

  /// The answer goes to `Phone::picked`, with the same purpose. The type and name are those of a file to create.
  virtual void pick(ui::Purpose purpose, Picker picker, const std::string& type, const std::string& name) = 0;

  // Any thread may call the document functions.
  virtual Entry describe(const std::string& uri) = 0;
  virtual std::vector<Entry> list(const std::string& uri) = 0;
  virtual void read(const std::string& uri, const std::function<void(std::string_view)>& piece) = 0;
  virtual void write(const std::string& uri, std::string_view bytes) = 0;
};

}  // namespace pinhole::android
