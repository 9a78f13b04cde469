#pragma once

#include "app/opening.h"

// The desktop window's main loop.

namespace pinhole {

struct WindowOptions {
  std::vector<std::string> files;
  Start start;
  glm::ivec2 size{1280, 720};
  std::optional<double> scale;
  std::string shaderFolder;
  bool core = false;
};

/// Runs until the user quits. Throws gl::Error if there can be no window.
void runWindow(const WindowOptions& options);

}  // namespace pinhole
