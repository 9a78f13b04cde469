#pragma once

// The page's handles on jobs that run in a worker, which web/jobs.js starts and worker.cpp does.

#include <emscripten/val.h>

#include "app/load.h"
#include "app/pending.h"
#include "speed/lod_cache.h"

namespace pinhole::web {

constexpr const char* kLoadJob = "load";
constexpr const char* kLodJob = "lods";
constexpr const char* kOutOfMemory = "That is too large for this device. Pinhole for the desktop opens larger files.";

struct LodRequest {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Surface> surface;
};

std::shared_ptr<Pending<Loaded>> loadInWorker(const emscripten::val& page, const LoadRequest& request);

StartLodJob lodJobsInWorkers(const emscripten::val& page);

}  // namespace pinhole::web
