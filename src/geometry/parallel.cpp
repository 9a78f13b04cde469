#include "geometry/parallel.h"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace pinhole {

std::size_t workerCount() {
  static const std::size_t count = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  return count;
}

void inParallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work, std::size_t grain) {
  const std::size_t parts = std::clamp<std::size_t>(count / grain, 1, workerCount());
  const std::size_t share = count / parts;
  std::vector<std::future<void>> others;
  for (std::size_t part = 0; part + 1 < parts; ++part) {
    others.push_back(std::async(std::launch::async, std::cref(work), part * share, (part + 1) * share));
  }
  work((parts - 1) * share, count);
  for (std::future<void>& other : others) other.get();
}

}  // namespace pinhole
