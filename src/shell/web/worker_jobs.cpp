#include "shell/web/worker_jobs.h"

#include "platform/errors.h"
#include "shell/web/message.h"

namespace pinhole::web {

namespace {

using emscripten::val;

template <class Result>
class WorkerJob final : public Pending<Result> {
 public:
  /// `subject` names what is being worked on, for an error.
  WorkerJob(const val& page, const std::string& kind, const val& message, std::string subject)
      : page_(page), job_(page.call<val>("startJob", kind, message)), subject_(std::move(subject)) {}
  ~WorkerJob() override { page_.call<void>("endJob", job_); }

  bool done() override { return job_["done"].as<bool>(); }
  float progress() override { return job_["progress"].as<float>(); }
  void cancel() override { job_.call<void>("cancel"); }

  Result take() override {
    if (const auto error = job_["error"].as<std::string>(); !error.empty()) throw std::runtime_error(error);
    if (job_["result"].isUndefined()) throw InputError(subject_, 0, job_["failure"].as<std::string>());
    try {
      return fromMessage<Result>(job_["result"]);
    } catch (const std::bad_alloc&) {
      throw std::runtime_error(kOutOfMemory);
    }
  }

 private:
  val page_;
  val job_;
  std::string subject_;
};

class WorkerLodJob final : public LodJob {
 public:
  WorkerLodJob(const val& page, const LodRequest& request) : job_(page, kLodJob, toMessage(request), {}) {}

  bool done() const override { return job_.done(); }

  std::optional<ClusteredLods> take() override {
    try {
      return job_.take();
    } catch (const std::runtime_error&) {
      return std::nullopt;  // The surface is drawn without them.
    }
  }

 private:
  mutable WorkerJob<std::optional<ClusteredLods>> job_;
};

std::string subjectOf(const LoadRequest& request) {
  if (request.open && !request.open->files.empty()) return request.open->files.front();
  return request.sources.empty() ? "The scene" : request.sources.front().name;
}

}  // namespace

std::shared_ptr<Pending<Loaded>> loadInWorker(const val& page, const LoadRequest& request) {
  return std::make_shared<WorkerJob<Loaded>>(page, kLoadJob, toMessage(request), subjectOf(request));
}

StartLodJob lodJobsInWorkers(const val& page) {
  return [page](std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Surface> surface) {
    return std::make_unique<WorkerLodJob>(page, LodRequest{std::move(mesh), std::move(surface)});
  };
}

}  // namespace pinhole::web
