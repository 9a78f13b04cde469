#include "platform/storage.h"

#include <sstream>

#include "platform/errors.h"

namespace pinhole {

OpenFile Files::open(const std::string& name, std::uint64_t limit) const {
  std::string bytes = read(name, limit);
  const std::uint64_t size = bytes.size();
  return {std::make_unique<std::istringstream>(std::move(bytes)), size};
}

void Files::checkSize(const std::string& name, std::uint64_t size, std::uint64_t limit) {
  if (size <= limit) return;
  throw InputError(name, 0,
                   "the file has " + std::to_string(size) + " bytes, and the limit is " + std::to_string(limit));
}

}  // namespace pinhole
