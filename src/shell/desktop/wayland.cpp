#include "shell/desktop/wayland.h"

#ifdef PINHOLE_WAYLAND

#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>
#include <string_view>
#include <utility>

// A GLFW that was built for X11 alone lacks these.
#pragma weak glfwGetWaylandDisplay
#pragma weak glfwGetWaylandMonitor
#pragma weak glfwGetWaylandWindow

namespace pinhole {

namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The compositor tells a surface which output it has entered, but GLFW keeps those events for its own surface. So one
/// transparent pixel is put at the window's centre, as a subsurface that gets events of its own.
class SubsurfaceTracker final : public MonitorTracker {
 public:
  explicit SubsurfaceTracker(GLFWwindow* window) : window_(window) {
    static constexpr wl_registry_listener kGlobals{.global = bind, .global_remove = [](void*, wl_registry*, auto) {}};
    const Owned<wl_registry> registry(wl_display_get_registry(glfwGetWaylandDisplay()), wl_registry_destroy);
    wl_registry_add_listener(registry.get(), &kGlobals, this);
    wl_display_roundtrip(glfwGetWaylandDisplay());
    if (!compositor_ || !subcompositor_ || !shm_ || !makeTransparentPixel()) return;

    static constexpr wl_surface_listener kOutputs{.enter = enter, .leave = [](void*, wl_surface*, wl_output*) {}};
    surface_.reset(wl_compositor_create_surface(compositor_.get()));
    wl_surface_add_listener(surface_.get(), &kOutputs, this);
    subsurface_.reset(
        wl_subcompositor_get_subsurface(subcompositor_.get(), surface_.get(), glfwGetWaylandWindow(window)));
    const Owned<wl_region> noInput(wl_compositor_create_region(compositor_.get()), wl_region_destroy);
    wl_surface_set_input_region(surface_.get(), noInput.get());
    wl_surface_attach(surface_.get(), pixel_.get(), 0, 0);
    wl_surface_commit(surface_.get());
  }

  void update() override {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window_, &width, &height);
    if (subsurface_) wl_subsurface_set_position(subsurface_.get(), width / 2, height / 2);
  }

  GLFWmonitor* monitor() const override {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* candidate : std::span(monitors, count)) {
      if (glfwGetWaylandMonitor(candidate) == output_) return candidate;
    }
    return nullptr;
  }

 private:
  static void bind(void* data, wl_registry* registry, std::uint32_t name, const char* interface, std::uint32_t) {
    const auto bindIfOffered = [&]<class T>(Owned<T>& global, const wl_interface& wanted) {
      if (std::string_view(interface) != wanted.name) return;
      global.reset(static_cast<T*>(wl_registry_bind(registry, name, &wanted, 1)));
    };
    auto& self = *static_cast<SubsurfaceTracker*>(data);
    bindIfOffered(self.compositor_, wl_compositor_interface);
    bindIfOffered(self.subcompositor_, wl_subcompositor_interface);
    bindIfOffered(self.shm_, wl_shm_interface);
  }

  /// Each output is announced once for every library that has bound it, and only GLFW's own handle names a monitor.
  static void enter(void* data, wl_surface*, wl_output* output) {
    auto& self = *static_cast<SubsurfaceTracker*>(data);
    wl_output* previous = std::exchange(self.output_, output);
    if (self.monitor() == nullptr) self.output_ = previous;
  }

  bool makeTransparentPixel() {
    constexpr int kBytes = 4;
    const int file = memfd_create("pinhole", MFD_CLOEXEC);
    if (file < 0) return false;
    if (ftruncate(file, kBytes) == 0) {
      const Owned<wl_shm_pool> pool(wl_shm_create_pool(shm_.get(), file, kBytes), wl_shm_pool_destroy);
      pixel_.reset(wl_shm_pool_create_buffer(pool.get(), 0, 1, 1, kBytes, WL_SHM_FORMAT_ARGB8888));
    }
    close(file);
    return pixel_ != nullptr;
  }

  GLFWwindow* window_;
  wl_output* output_ = nullptr;  ///< Only compared, since it may have been unplugged.
  Owned<wl_compositor> compositor_{nullptr, wl_compositor_destroy};
  Owned<wl_subcompositor> subcompositor_{nullptr, wl_subcompositor_destroy};
  Owned<wl_shm> shm_{nullptr, wl_shm_destroy};
  Owned<wl_buffer> pixel_{nullptr, wl_buffer_destroy};
  Owned<wl_surface> surface_{nullptr, wl_surface_destroy};
  Owned<wl_subsurface> subsurface_{nullptr, wl_subsurface_destroy};
};

}  // namespace

bool isWayland() {
  return glfwGetWaylandDisplay != nullptr && glfwGetWaylandDisplay() != nullptr;
}

std::unique_ptr<MonitorTracker> trackWaylandMonitor(GLFWwindow* window) {
  return isWayland() ? std::make_unique<SubsurfaceTracker>(window) : nullptr;
}

}  // namespace pinhole

#else

namespace pinhole {

bool isWayland() {
  return false;
}

std::unique_ptr<MonitorTracker> trackWaylandMonitor(GLFWwindow*) {
  return nullptr;
}

}  // namespace pinhole

#endif
