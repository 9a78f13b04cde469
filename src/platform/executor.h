#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <utility>

// The one way to run work beside the caller. The shell provides the threads, if its platform has any.

namespace pinhole {

class Executor {
 public:
  virtual ~Executor() = default;

  /// How many tasks are worth running side by side.
  virtual std::size_t concurrency() const = 0;
  /// Has the task run soon. Any thread may call it.
  virtual void post(std::function<void()> task) = 0;
};

/// Called by the shell before any work starts. Without an executor, a task runs when its result is asked for.
void installExecutor(Executor* executor);
/// Null if there is none.
Executor* installedExecutor();

/// Work that was handed to the executor. Whoever needs it first runs it, so waiting never depends on a free thread.
template <class Result>
class Task {
 public:
  Task() = default;
  explicit Task(std::function<Result()> work) : state_(std::make_shared<State>(std::move(work))) {
    result_ = state_->work.get_future();
    if (Executor* executor = installedExecutor()) executor->post([state = state_] { state->run(); });
  }
  Task(Task&&) noexcept = default;
  Task& operator=(Task&& other) noexcept {
    std::swap(state_, other.state_);
    std::swap(result_, other.result_);
    return *this;
  }
  /// Drops work that has not begun, and waits for work that has.
  ~Task() {
    if (result_.valid() && state_->begun.exchange(true)) result_.wait();
  }

  /// Whether there is a result to come, or to take.
  bool valid() const { return result_.valid(); }
  bool ready() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  void wait() {
    state_->run();
    result_.wait();
  }
  /// Takes the result, or throws what the work threw.
  Result get() {
    state_->run();
    const auto state = std::move(state_);
    return result_.get();
  }

 private:
  struct State {
    explicit State(std::function<Result()> function) : work(std::move(function)) {}
    void run() {
      if (!begun.exchange(true)) work();
    }

    std::packaged_task<Result()> work;
    std::atomic<bool> begun{false};
  };

  std::shared_ptr<State> state_;
  std::future<Result> result_;
};

template <class Work>
auto startTask(Work work) {
  return Task<decltype(work())>(std::move(work));
}

}  // namespace pinhole
