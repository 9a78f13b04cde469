#pragma once

#include <stdexcept>
#include <string>

namespace pinhole {

/// Bad input. `what()` is the whole message for the user: `file:line: cause`, or `file: cause` when `line` is 0.
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file + (line > 0 ? ':' + std::to_string(line) : "") + ": " + cause) {}
};

}  // namespace pinhole
