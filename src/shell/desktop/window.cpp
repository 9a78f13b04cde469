#include "shell/desktop/window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cfloat>

#include <fmt/format.h>

#include "app/app.h"
#include "platform/paths.h"
#include "shell/desktop/gl_window.h"
#include "shell/desktop/keys.h"
#include "shell/desktop/system.h"
#include "shell/native/native.h"

namespace pinhole {

namespace {

using Type = ui::Event::Type;

constexpr double kShortestFrame = 1.0 / 125;  // For drivers that do not wait for the display.

std::span<GLFWmonitor*> allMonitors() {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  return {monitors, static_cast<std::size_t>(count)};
}

/// Numbered, since two monitors may share a name.
std::string monitorName(std::size_t index) {
  return fmt::format("{}: {}", index + 1, glfwGetMonitorName(allMonitors()[index]));
}

Rect workAreaOf(GLFWmonitor* monitor) {
  Rect area;
  if (monitor != nullptr) glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
  return area;
}

/// Unlike its work area, this is right as soon as the monitor is plugged in.
Rect boundsOf(GLFWmonitor* monitor) {
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return {};
  Rect bounds{.width = mode->width, .height = mode->height};
  glfwGetMonitorPos(monitor, &bounds.x, &bounds.y);
  return bounds;
}

Rect middleOf(GLFWmonitor* monitor) {
  const Rect room = boundsOf(monitor);
  return {room.x + room.width / 10, room.y + room.height / 10, room.width * 4 / 5, room.height * 4 / 5};
}

bool holds(GLFWmonitor* monitor, const Rect& place) {
  return boundsOf(monitor).contains(place.corner() + place.size() / 2.0);
}

class Desktop final : public Platform {
 public:
  explicit Desktop(const WindowOptions& options)
      : Platform(diskStorage()), glWindow_(options.size, options.core), window_(glWindow_.get()) {
    const Rect room = workAreaOf(glfwGetPrimaryMonitor());
    const Rect place = windowRect();
    if (!room.empty() && (place.width > room.width || place.height > room.height)) {
      glfwSetWindowSize(window_, std::min(place.width, room.width), std::min(place.height, room.height));
    }
    glfwSetWindowSizeLimits(window_, 320, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
    app_.emplace(*this, screen());
    if (options.scale) app_->workspace().preferences.scale = *options.scale;
    app_->workspace().start(options.files, options.start, options.shaderFolder);
    listen();
    glfwShowWindow(window_);
    glfwSwapInterval(1);
  }

  void run() {
    while (!done_) {
      const double now = glfwGetTime();
      const ui::Screen current = screen();
      const bool visible =
          glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == 0 && current.size.x > 0 && current.size.y > 0;
      if (visible) app_->setScreen(current);
      keepOnScreen();
      if (app_->update(now) && visible) {
        app_->frame(now, 0);
        glfwSwapBuffers(window_);
        std::this_thread::sleep_for(std::chrono::duration<double>(now + kShortestFrame - glfwGetTime()));
        glfwPollEvents();
      } else if (const auto next = app_->nextUpdate()) {
        glfwWaitEventsTimeout(std::max(*next - now, 0.001));
      } else if (!done_) {
        glfwWaitEvents();
      }
    }
  }

  std::string stateFolder() override { return os::stateFolder(); }
  std::shared_ptr<void> lock(const std::string& file) override { return os::lock(file); }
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

  std::vector<std::string> monitors() override {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < allMonitors().size(); ++i) names.push_back(monitorName(i));
    return names;
  }

  void setFullScreen(bool on, const std::string& name) override {
    if (!on) {
      leaveFullScreen();
      return;
    }
    if (!fullScreen_) fullScreen_ = FullScreen{.windowed = windowRect()};
    fullScreen_->wanted = name;
    fill(*fullScreen_);
  }

 private:
  struct FullScreen {
    Rect windowed;                      ///< The window's place before.
    std::string wanted;                 ///< A monitor's name.
    std::vector<std::string> monitors;  ///< Those there were when one was last chosen.
  };

  static Desktop& of(GLFWwindow* window) { return *static_cast<Desktop*>(glfwGetWindowUserPointer(window)); }
  static App& appOf(GLFWwindow* window) { return *of(window).app_; }

  Rect windowRect() const {
    Rect rect;
    glfwGetWindowPos(window_, &rect.x, &rect.y);
    glfwGetWindowSize(window_, &rect.width, &rect.height);
    return rect;
  }

  ui::Screen screen() const {
    ui::Screen result;
    float density = 1;
    glfwGetFramebufferSize(window_, &result.size.x, &result.size.y);
    glfwGetWindowContentScale(window_, &density, nullptr);
    result.density = std::max(std::round(density * 20) / 20, 1.0F);
    return result;
  }

  /// Fills the wanted monitor, or else the one that the window was on, or else the first.
  void fill(FullScreen& full) {
    full.monitors = monitors();
    GLFWmonitor* chosen = glfwGetPrimaryMonitor();
    for (GLFWmonitor* monitor : allMonitors()) {
      if (holds(monitor, full.windowed)) chosen = monitor;
    }
    for (std::size_t i = 0; i < full.monitors.size(); ++i) {
      if (full.monitors[i] == full.wanted) chosen = allMonitors()[i];
    }
    const GLFWvidmode* current = chosen != nullptr ? glfwGetVideoMode(chosen) : nullptr;
    if (current == nullptr) return;
    const GLFWvidmode mode = *current;
    // Some X11 window managers fill the monitor that the window is on, whichever is asked for.
    if (!holds(chosen, windowRect())) moveTo(middleOf(chosen));
    glfwSetWindowMonitor(window_, chosen, 0, 0, mode.width, mode.height, mode.refreshRate);
  }

  void moveTo(const Rect& place) {
    glfwSetWindowMonitor(window_, nullptr, place.x, place.y, place.width, place.height, GLFW_DONT_CARE);
  }

  /// Back to the window's old place, or to the first monitor if that place has gone.
  void leaveFullScreen() {
    if (!fullScreen_) return;
    const Rect place = fullScreen_->windowed;
    fullScreen_.reset();
    const bool shows = std::ranges::any_of(allMonitors(), [&](GLFWmonitor* monitor) { return holds(monitor, place); });
    const Rect middle = middleOf(glfwGetPrimaryMonitor());
    moveTo(shows || middle.empty() ? place : middle);
  }

  /// A presentation leaves a monitor that is unplugged, and returns to it. GLFW itself only drops out of full screen.
  void keepOnScreen() {
    if (!fullScreen_) return;
    if (glfwGetWindowMonitor(window_) == nullptr || fullScreen_->monitors != monitors()) fill(*fullScreen_);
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
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { appOf(w).redraw(); });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* w) {
      glfwSetWindowShouldClose(w, GLFW_FALSE);
      if (glfwGetWindowAttrib(w, GLFW_ICONIFIED) != 0) glfwRestoreWindow(w);  // There may be a question to see.
      appOf(w).requestQuit();
    });
  }

  GlWindow glWindow_;
  GLFWwindow* window_;
  std::optional<FullScreen> fullScreen_;
  bool done_ = false;
  std::optional<App> app_;
};

}  // namespace

void runWindow(const WindowOptions& options) {
  Desktop(options).run();
}

}  // namespace pinhole
