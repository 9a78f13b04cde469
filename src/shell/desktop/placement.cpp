#include "shell/desktop/placement.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <span>

#include <fmt/format.h>

namespace pinhole {

namespace {

std::span<GLFWmonitor*> allMonitors() {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  return {monitors, static_cast<std::size_t>(count)};
}

Rect workAreaOf(GLFWmonitor* monitor) {
  Rect area;
  if (monitor != nullptr) glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
  return area;
}

/// Unlike the work area, the bounds are right as soon as the monitor is plugged in.
Rect boundsOf(GLFWmonitor* monitor) {
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return {};
  Rect bounds{.width = mode->width, .height = mode->height};
  glfwGetMonitorPos(monitor, &bounds.x, &bounds.y);
  return bounds;
}

Rect middleOf(GLFWmonitor* monitor) {
  const Rect bounds = boundsOf(monitor);
  return {bounds.x + bounds.width / 10, bounds.y + bounds.height / 10, bounds.width * 4 / 5, bounds.height * 4 / 5};
}

/// The monitor under the centre of `place`, or null.
GLFWmonitor* monitorUnder(const Rect& place) {
  for (GLFWmonitor* monitor : allMonitors()) {
    if (boundsOf(monitor).contains(place.corner() + place.size() / 2.0)) return monitor;
  }
  return nullptr;
}

GLFWmonitor* orPrimary(GLFWmonitor* monitor) {
  return monitor != nullptr ? monitor : glfwGetPrimaryMonitor();
}

}  // namespace

std::vector<std::string> monitorNames() {
  std::vector<std::string> names;
  for (GLFWmonitor* monitor : allMonitors()) {
    names.push_back(fmt::format("{}: {}", names.size() + 1, glfwGetMonitorName(monitor)));
  }
  return names;
}

Rect fitWindow(const Rect& content, const WindowFrame& frame, const Rect& workArea) {
  const Rect room{.x = workArea.x + frame.left,
                  .y = workArea.y + frame.top,
                  .width = workArea.width - frame.left - frame.right,
                  .height = workArea.height - frame.top - frame.bottom};
  // X11 and Wayland place a window only when it is shown; until then it is reported at the origin.
  const bool fits = std::max(content.x, room.x) + content.width <= room.x + room.width &&
                    std::max(content.y, room.y) + content.height <= room.y + room.height;
  if (fits || room.empty()) return content;
  const int width = std::min(content.width, room.width);
  const int height = std::min(content.height, room.height);
  return {room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height};
}

WindowPlacement::WindowPlacement(GLFWwindow* window) : window_(window), wayland_(trackWaylandMonitor(window)) {
  WindowFrame frame;
  glfwGetWindowFrameSize(window_, &frame.left, &frame.top, &frame.right, &frame.bottom);
  const Rect given = windowRect();
  const Rect place = fitWindow(given, frame, workAreaOf(orPrimary(monitorUnder(given))));
  if (place == given) return;
  glfwSetWindowSize(window_, place.width, place.height);
  glfwSetWindowPos(window_, place.x, place.y);
}

void WindowPlacement::enterFullScreen(const std::string& monitorName) {
  if (!fullScreen_) fullScreen_ = FullScreen{.windowed = windowRect()};
  fullScreen_->wanted = monitorName;
  fillMonitor(*fullScreen_);
}

void WindowPlacement::leaveFullScreen() {
  if (!fullScreen_) return;
  const Rect place = fullScreen_->windowed;
  fullScreen_.reset();
  const Rect middle = middleOf(glfwGetPrimaryMonitor());
  moveTo(wayland_ || monitorUnder(place) != nullptr || middle.empty() ? place : middle);
}

void WindowPlacement::update() {
  if (wayland_) wayland_->update();
  if (!fullScreen_) return;
  if (glfwGetWindowMonitor(window_) == nullptr || fullScreen_->monitors != monitorNames()) fillMonitor(*fullScreen_);
}

Rect WindowPlacement::windowRect() const {
  Rect rect;
  glfwGetWindowPos(window_, &rect.x, &rect.y);
  glfwGetWindowSize(window_, &rect.width, &rect.height);
  return rect;
}

void WindowPlacement::moveTo(const Rect& place) {
  glfwSetWindowMonitor(window_, nullptr, place.x, place.y, place.width, place.height, GLFW_DONT_CARE);
}

void WindowPlacement::fillMonitor(FullScreen& full) {
  full.monitors = monitorNames();
  GLFWmonitor* chosen = orPrimary(wayland_ ? wayland_->monitor() : monitorUnder(full.windowed));
  for (std::size_t i = 0; i < full.monitors.size(); ++i) {
    if (full.monitors[i] == full.wanted) chosen = allMonitors()[i];
  }
  const GLFWvidmode* current = chosen != nullptr ? glfwGetVideoMode(chosen) : nullptr;
  if (current == nullptr) return;
  const GLFWvidmode mode = *current;
  // Some X11 window managers fill the monitor that the window is on, whichever is asked for.
  if (!wayland_ && monitorUnder(windowRect()) != chosen) moveTo(middleOf(chosen));
  glfwSetWindowMonitor(window_, chosen, 0, 0, mode.width, mode.height, mode.refreshRate);
}

}  // namespace pinhole
