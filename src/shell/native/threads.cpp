#include <algorithm>
#include <thread>

#include "platform/executor.h"
#include "shell/native/native.h"

namespace pinhole {

namespace {

/// Tasks are few and long, so a pool would save nothing, and a load could have to wait behind another.
class ThreadExecutor final : public Executor {
 public:
  std::size_t concurrency() const override { return cores_; }
  void post(std::function<void()> task) override { std::thread(std::move(task)).detach(); }

 private:
  std::size_t cores_ = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
};

}  // namespace

void installThreads() {
  static ThreadExecutor executor;
  installExecutor(&executor);
}

}  // namespace pinhole
