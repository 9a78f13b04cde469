#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <thread>

#include "import/import.h"

namespace pinhole {

/// Work on other threads, whose results the UI thread applies or drops.
class Jobs {
 public:
  /// Runs on a worker, and returns what to do with its result on the UI thread.
  using Work = std::function<std::function<void()>(Progress&)>;

  struct Job {
    std::string title;
    Progress progress;
    std::atomic<bool> done{false};
    std::function<void()> result;
    std::thread thread;
  };

  /// `wake` is called, on the worker, when a job ends.
  explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}
  ~Jobs();
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  /// `failed` gets the message of whatever the work throws.
  void start(std::string title, Work work, std::function<void(const std::string&)> failed);
  void cancelAll();

  /// Applies the results that have arrived, or with `wait` all of them. Returns whether there were any.
  bool collect(bool wait = false);

  /// The oldest that is still wanted, or null.
  const Job* current() const;

 private:
  std::function<void()> wake_;
  std::list<Job> jobs_;
};

}  // namespace pinhole
