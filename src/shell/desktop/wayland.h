#pragma once

#include <memory>

// Finds the monitor that a window is on under Wayland, where a window has no position and GLFW cannot say.

struct GLFWmonitor;
struct GLFWwindow;

namespace pinhole {

/// Whether GLFW, once initialised, is talking to a Wayland compositor.
bool isWayland();

class MonitorTracker {
 public:
  virtual ~MonitorTracker() = default;

  /// Follows the window's size. Call it before each frame.
  virtual void update() = 0;
  /// The monitor under the window's centre; null if that is not known.
  virtual GLFWmonitor* monitor() const = 0;
};

/// Null except on Wayland. The tracker must be destroyed before the window.
std::unique_ptr<MonitorTracker> trackWaylandMonitor(GLFWwindow* window);

}  // namespace pinhole
