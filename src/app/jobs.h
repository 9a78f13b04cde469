#pragma once

#include <list>

#include "app/pending.h"

// The pending work that shows as "Reading …", and whose results the UI thread applies or drops.

namespace pinhole {

class Jobs {
 public:
  using Failed = std::function<void(const std::string& message)>;

  struct Job {
    std::string title;
    std::shared_ptr<PendingWork> work;
    std::function<void()> finish;
    Failed failed;
    bool cancelled = false;
  };

  /// `failed` gets the message of whatever the work or `then` throws. Neither is called for a cancelled job.
  template <class Result>
  void add(std::string title, std::shared_ptr<Pending<Result>> work, std::function<void(Result)> then, Failed failed) {
    jobs_.push_back(
        {std::move(title), work, [work, then = std::move(then)] { then(work->take()); }, std::move(failed)});
  }
  /// Those that are still wanted then let go of what `then` and `failed` hold.
  void cancelAll();

  /// Applies the results that have arrived, or with `wait` all of them. Returns whether there were any.
  bool collect(bool wait = false);

  /// The oldest that is still wanted, or null.
  const Job* current() const;

 private:
  std::list<Job> jobs_;
};

}  // namespace pinhole
