#include "shell/desktop/window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cfloat>
#include <exception>

#include "app/app.h"
#include "platform/paths.h"
#include "shell/desktop/gl_window.h"
#include "shell/desktop/keys.h"
#include "shell/desktop/placement.h"
#include "shell/desktop/system.h"
#include "shell/native/native.h"

namespace pinhole {

namespace {

using Type = ui::Event::Type;

constexpr double kShortestFrame = 1.0 / 125;  // For drivers that do not wait for the display.

/// Windows and macOS do not return from waiting for events while the user drags the window's edge.
#if defined(_WIN32) || defined(__APPLE__)
constexpr bool kResizingBlocks = true;
#else
constexpr bool kResizingBlocks = false;
#endif

class Desktop final : public ThreadedPlatform {
 public:
  explicit Desktop(const WindowOptions& options)
      : ThreadedPlatform(diskStorage()),
        glWindow_(options.size, options.core),
        window_(glWindow_.get()),
        placement_(window_) {
    glfwSetWindowSizeLimits(window_, 320, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
    app_.emplace(*this, screen());
    if (options.scale) app_->workspace().preferences.scale = *options.scale;
    app_->workspace().loader.start({options.files}, options.start, options.shaderFolder);
    listen();
    glfwShowWindow(window_);
    // Wayland never tears, and would hold back the swap of a minimised window, and with it the autosave.
    glfwSwapInterval(isWayland() ? 0 : 1);
  }

  void run() {
    while (!done_) {
      const double now = glfwGetTime();
      placement_.update();
      const bool drew = update(now);
      if (drew) std::this_thread::sleep_for(std::chrono::duration<double>(now + kShortestFrame - glfwGetTime()));
      const std::optional<double> next = app_->nextUpdate();
      dispatching_ = true;
      if (drew || done_) {
        glfwPollEvents();
      } else if (next) {
        glfwWaitEventsTimeout(std::max(*next - now, 0.001));
      } else {
        glfwWaitEvents();
      }
      dispatching_ = false;
      if (callbackFailure_) std::rethrow_exception(callbackFailure_);
    }
  }

  std::string stateFolder() override { return os::stateFolder(); }
  std::shared_ptr<void> lock(const std::string& file) override { return os::lock(file); }
  std::string pageTemplate() override { return os::pageTemplate(); }
  void wake() override { glfwPostEmptyEvent(); }
  void quit() override { done_ = true; }
  void setTitle(const std::string& title) override { glfwSetWindowTitle(window_, title.c_str()); }
  void report(const ui::Message& message) override {
    os::report(message.error ? message.text : "notice: " + message.text);
  }

  std::string clipboard() override {
    const char* text = glfwGetClipboardString(window_);
    return text != nullptr ? text : "";
  }
  void setClipboard(const std::string& text) override { glfwSetClipboardString(window_, text.c_str()); }

  std::vector<std::string> monitors() override { return monitorNames(); }

  void setFullScreen(bool on, const std::string& monitor) override {
    if (on) {
      placement_.enterFullScreen(monitor);
    } else {
      placement_.leaveFullScreen();
    }
  }

 private:
  static Desktop& of(GLFWwindow* window) { return *static_cast<Desktop*>(glfwGetWindowUserPointer(window)); }
  static App& appOf(GLFWwindow* window) { return *of(window).app_; }

  ui::Screen screen() const {
    ui::Screen result;
    float density = 1;
    glfwGetFramebufferSize(window_, &result.size.x, &result.size.y);
    glfwGetWindowContentScale(window_, &density, nullptr);
    result.density = std::max(std::round(density * 20) / 20, 1.0F);
    return result;
  }

  /// Does what is due, and returns whether that drew a frame.
  bool update(double now) {
    const ui::Screen current = screen();
    const bool visible = glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == 0 && current.size.x > 0 && current.size.y > 0;
    if (visible) app_->setScreen(current);
    if (!app_->update(now) || !visible) return false;
    app_->frame(now, 0);
    glfwSwapBuffers(window_);
    return true;
  }

  void refresh() {
    app_->redraw();
    // A frame that changes the window, as F5 does, gets here too, and frames cannot nest.
    if (!kResizingBlocks || !dispatching_ || done_ || callbackFailure_) return;
    dispatching_ = false;
    try {
      update(glfwGetTime());
    } catch (...) {
      callbackFailure_ = std::current_exception();
    }
    dispatching_ = true;
    glfwPostEmptyEvent();
  }

  void listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
      glm::ivec2 size(0);
      glm::ivec2 pixels(0);
      glfwGetWindowSize(w, &size.x, &size.y);
      glfwGetFramebufferSize(w, &pixels.x, &pixels.y);
      appOf(w).handle({Type::pointerMove, Vec2(x, y) * Vec2(pixels) / Vec2(glm::max(size, 1))});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
      const auto down = [&](int button) { return glfwGetMouseButton(w, button) == GLFW_PRESS; };
      if (entered == 0 && !down(0) && !down(1) && !down(2)) appOf(w).handle({Type::pointerMove, Vec2(-FLT_MAX)});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int mods) {
      appOf(w).handle({.type = action == GLFW_PRESS ? Type::pointerDown : Type::pointerUp,
                       .id = button,
                       .modifiers = modifiersFromGlfw(mods)});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) { appOf(w).handle({Type::wheel, {x, y}}); });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int scancode, int action, int mods) {
      // X11 reports the modifiers as they were before the key, so a modifier's own release would leave it held.
      constexpr std::array kModifierBits{GLFW_MOD_SHIFT, GLFW_MOD_CONTROL, GLFW_MOD_ALT, GLFW_MOD_SUPER};
      if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER) {
        const int bit = kModifierBits[(key - GLFW_KEY_LEFT_SHIFT) % 4];
        mods = action == GLFW_RELEASE ? mods & ~bit : mods | bit;
      }
      if (action == GLFW_REPEAT) return;
      appOf(w).handle({.type = action == GLFW_PRESS ? Type::keyDown : Type::keyUp,
                       .key = keyFromGlfw(key, scancode),
                       .modifiers = modifiersFromGlfw(mods)});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned point) {
      appOf(w).handle({.type = Type::text, .id = static_cast<int>(point)});
    });
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* w, int focused) {
      if (focused == 0) appOf(w).handle({Type::focusLost});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
      std::vector<std::string> files;
      for (const char* path : std::span(paths, count)) files.push_back(nameOf(pathOf(path)));
      appOf(w).choose(ui::Purpose::open, files);
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { of(w).refresh(); });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) {
      glfwSetWindowShouldClose(w, GLFW_FALSE);
      if (glfwGetWindowAttrib(w, GLFW_ICONIFIED) != 0) glfwRestoreWindow(w);  // There may be a question to see.
      appOf(w).requestQuit();
    });
  }

  GlWindow glWindow_;
  GLFWwindow* window_;
  WindowPlacement placement_;
  bool dispatching_ = false;            ///< Whether the main loop is inside GLFW, taking events.
  std::exception_ptr callbackFailure_;  ///< An exception cannot pass through GLFW's C code.
  bool done_ = false;
  std::optional<App> app_;
};

}  // namespace

void runWindow(const WindowOptions& options) {
  Desktop(options).run();
}

}  // namespace pinhole
