#pragma once

#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

#include <streambuf>
#include <string_view>

namespace pinhole {

/// What tinyobjloader reads from, one line at a time. In this build it reads from no other kind of buffer.
class LineBuffer : public std::streambuf {
 public:
  /// Takes the line that a `peek` has brought, without its end.
  std::string_view takeLine() {
    const std::string_view line(gptr(), egptr() - 1);
    setg(egptr(), egptr(), egptr());
    return line;
  }

 protected:
  /// For `underflow` to return: the line from `begin`, with its LF just before `end`.
  int_type offer(char* begin, char* end) {
    setg(begin, begin, end);
    return traits_type::to_int_type(*begin);
  }
};

/// The value that tinyobjloader gives to a well-formed number, so that every format reads numbers alike.
double decimalValue(std::string_view number);

}  // namespace pinhole
