#include "app/jobs.h"

#include <algorithm>

namespace pinhole {

void Jobs::cancelAll() {
  for (Job& job : jobs_) {
    job.work->cancel();
    job = {.work = job.work, .cancelled = true};
  }
}

bool Jobs::collect(bool wait) {
  bool any = false;
  for (auto entry = jobs_.begin(); entry != jobs_.end();) {
    if (wait) entry->work->wait();
    if (!entry->work->done()) {
      ++entry;
      continue;
    }
    const Job job = std::move(*entry);
    jobs_.erase(entry);
    try {
      if (!job.cancelled) job.finish();
    } catch (const std::exception& error) {
      job.failed(error.what());
    }
    entry = jobs_.begin();  // That may have added jobs.
    any = true;
  }
  return any;
}

const Jobs::Job* Jobs::current() const {
  const auto job = std::ranges::find(jobs_, false, &Job::cancelled);
  return job == jobs_.end() ? nullptr : &*job;
}

}  // namespace pinhole
