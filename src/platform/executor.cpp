#include "platform/executor.h"

namespace pinhole {

namespace {
std::atomic<Executor*> installed{nullptr};
}

void installExecutor(Executor* executor) {
  installed = executor;
}

Executor* installedExecutor() {
  return installed;
}

}  // namespace pinhole
