#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/matrices.h"
#include "shell/desktop/wayland.h"

// Where the window is among the monitors: its first place, and full screen.

namespace pinhole {

/// The monitors' names, numbered since two may share one.
std::vector<std::string> monitorNames();

/// The thickness of a window's borders and title bar.
struct WindowFrame {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

/// The place for a new window's content: as given, or shrunk and centred if the window would hang off the work area.
Rect fitWindow(const Rect& content, const WindowFrame& frame, const Rect& workArea);

class WindowPlacement {
 public:
  /// Fits a new window to its monitor.
  explicit WindowPlacement(GLFWwindow* window);

  /// Fills the named monitor, or else the one that the window was on, or else the first.
  void enterFullScreen(const std::string& monitorName);
  /// Returns to the window's old place, or to the first monitor if that place has gone.
  void leaveFullScreen();

  /// Moves a presentation off a monitor that is unplugged, and back when it returns. GLFW only drops out of full
  /// screen.
  void update();

 private:
  struct FullScreen {
    Rect windowed;                      ///< The window's place before full screen.
    std::string wanted;                 ///< A monitor's name.
    std::vector<std::string> monitors;  ///< The monitors that were connected when one was last chosen.
  };

  Rect windowRect() const;
  void moveTo(const Rect& place);
  void fillMonitor(FullScreen& full);

  GLFWwindow* window_;
  std::unique_ptr<MonitorTracker> wayland_;  ///< Null except on Wayland.
  std::optional<FullScreen> fullScreen_;
};

}  // namespace pinhole
