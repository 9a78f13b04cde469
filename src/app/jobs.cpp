#include "app/jobs.h"

#include <algorithm>

namespace pinhole {

Jobs::~Jobs() {
  cancelAll();
  for (Job& job : jobs_) job.thread.join();
}

void Jobs::start(std::string title, Work work, std::function<void(const std::string&)> failed) {
  Job& job = jobs_.emplace_back();
  job.title = std::move(title);
  job.thread = std::thread([&job, work = std::move(work), failed = std::move(failed), this] {
    try {
      job.result = work(job.progress);
    } catch (const std::exception& error) {
      job.result = [failed, message = std::string(error.what())] { failed(message); };
    }
    job.done = true;
    wake_();
  });
}

void Jobs::cancelAll() {
  for (Job& job : jobs_) job.progress.cancel = true;
}

bool Jobs::collect(bool wait) {
  bool any = false;
  for (auto job = jobs_.begin(); job != jobs_.end();) {
    if (!wait && !job->done) {
      ++job;
      continue;
    }
    job->thread.join();
    const std::function<void()> result = job->progress.cancel ? nullptr : std::move(job->result);
    job = jobs_.erase(job);
    if (result) result();
    any = true;
  }
  return any;
}

const Jobs::Job* Jobs::current() const {
  const auto job = std::ranges::find_if(jobs_, [](const Job& j) { return !j.progress.cancel; });
  return job == jobs_.end() ? nullptr : &*job;
}

}  // namespace pinhole
