#include "geometry/parallel.h"

#include <algorithm>
#include <exception>
#include <vector>

#include "platform/executor.h"

namespace pinhole {

std::size_t workerCount() {
  return installedExecutor() != nullptr ? installedExecutor()->concurrency() : 1;
}

void inParallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work, std::size_t grain) {
  const std::size_t parts = std::clamp<std::size_t>(count / grain, 1, workerCount());
  const std::size_t share = count / parts;
  std::vector<Task<void>> others;
  for (std::size_t part = 0; part + 1 < parts; ++part) {
    others.emplace_back([&work, part, share] { work(part * share, (part + 1) * share); });
  }
  work((parts - 1) * share, count);
  for (Task<void>& other : others) other.get();
}

void eachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;
  const auto takeItems = [&](std::size_t, std::size_t) {
    for (std::size_t i = next++; i < count; i = next++) {
      try {
        work(i);
      } catch (...) {
        failures[i] = std::current_exception();
        next = count;
      }
    }
  };
  inParallel(count, takeItems, 1);
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace pinhole
