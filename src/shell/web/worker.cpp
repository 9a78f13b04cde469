// The worker's module: the jobs that would freeze the page. web/workers/worker.js calls it.

#include <emscripten/bind.h>

#include "app/load.h"
#include "shell/web/message.h"
#include "shell/web/page_storage.h"
#include "shell/web/worker_jobs.h"

namespace pinhole::web {

namespace {

using emscripten::val;

/// Gives the result as a message, or why there is none as a string.
val runJob(const std::string& kind, const val& message, const val& files, const val& reportProgress) {
  Progress progress;
  try {
    if (kind == kLodJob) {
      const auto request = fromMessage<LodRequest>(message);
      return toMessage(buildClusteredLods(*request.mesh, *request.surface, progress.cancel));
    }
    const PageStorage storage(files, [&] { reportProgress(progress.fraction.load()); });
    return toMessage(load(storage, fromMessage<LoadRequest>(message), progress));
  } catch (const std::bad_alloc&) {
    return val(kOutOfMemory);
  } catch (const std::exception& error) {
    return val(std::string(error.what()));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(worker) {
  emscripten::function("runJob", runJob);
}

}  // namespace pinhole::web
