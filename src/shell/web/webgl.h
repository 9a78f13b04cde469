#pragma once

// OpenGL ES 3.0 from WebGL 2.

#include <emscripten/val.h>

namespace pinhole::web {

/// Loads the entry points of the page's context, with stand-ins for those that WebGL lacks or weakens.
void loadWebGl(const emscripten::val& page);

}  // namespace pinhole::web
