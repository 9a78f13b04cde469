#pragma once

#include <cstdio>
#include <cstdlib>

namespace pinhole {

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

}  // namespace pinhole
