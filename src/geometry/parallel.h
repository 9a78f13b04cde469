#pragma once

#include <cstddef>
#include <functional>

namespace pinhole {

/// How many threads one job may keep busy.
std::size_t workerCount();

/// Calls `work(begin, end)` on ranges that together cover 0 to `count`, each on its own thread and none much shorter
/// than `grain`. Returns when all have, and passes an exception on.
void inParallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                std::size_t grain = 20000);

}  // namespace pinhole
