#pragma once

#include <memory>
#include <stdexcept>
#include <string>

// Loading GL, and what the driver says of itself.

namespace pinhole::gl {

/// The driver cannot do what was asked of it.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Function = void (*)();

/// Loads the entry points of the current context, which is ES 3.0 or desktop core 3.3, or later. Throws Error.
void load(Function (*find)(const char* name));

bool isEs();
std::string rendererName();

/// Whether it is one of the known rasterizers that run on the CPU.
bool isSoftware();
/// Whether its four samples to a pixel are known to lie where Vulkan and Direct3D have them. ES 3.0 cannot ask.
bool hasStandardSamples();
/// Whether it copies a picture sooner by drawing a textured quad. SwiftShader blits on one thread.
bool blitsSlowly();
/// The grid to which the rasterizer rounds corners, in pixels.
double subpixel();

/// The largest side of a texture, and of a render target.
int largestTexture();
int largestTarget();

/// The first error raised since the last call, or 0. It clears them all.
unsigned takeError();

/// Waits for the GPU.
void finish();

/// A current, loaded context that needs no display.
class SurfacelessContext {
 public:
  /// Tries ES 3.0 and then, or with `core` only, desktop core. Throws Error where EGL offers neither.
  explicit SurfacelessContext(bool core = false);
  ~SurfacelessContext();
  SurfacelessContext(const SurfacelessContext&) = delete;
  SurfacelessContext& operator=(const SurfacelessContext&) = delete;

 private:
  bool tryDisplay(void* display, bool core);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace pinhole::gl
