#include "shell/native/native.h"

// Gives each test program the threads that a shell would.

namespace {

const struct Threads {
  Threads() { pinhole::installThreads(); }
} kThreads;

}  // namespace
