#pragma once

#include <cstddef>
#include <functional>

// A parallel for loop on the installed executor.

namespace pinhole {

/// How many threads one job may keep busy.
std::size_t workerCount();

/// Calls `work(begin, end)` on ranges that together cover 0 to `count`, as tasks, and none much shorter than
/// `grain`. Returns when all the calls have, and rethrows what one of them threw.
void inParallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                std::size_t grain = 20000);

/// Calls `work(i)` for 0 to `count`, for items that differ in size: each task takes the next that is left. Rethrows
/// what the first item in that order threw.
void eachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace pinhole
