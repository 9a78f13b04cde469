#include "embedded/embedded.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names being declared.
#define PINHOLE_EMBEDDED(name, symbol) \
  extern const unsigned char symbol[]; \
  extern const unsigned long symbol##_size;
// NOLINTEND(bugprone-macro-parentheses)
#include "embedded_files.inc"
#undef PINHOLE_EMBEDDED

namespace pinhole {

const std::map<std::string_view, std::string_view>& embeddedFiles() {
  static const std::map<std::string_view, std::string_view> files{
#define PINHOLE_EMBEDDED(name, symbol) {name, {reinterpret_cast<const char*>(symbol), symbol##_size}},
#include "embedded_files.inc"
  };
  return files;
}

}  // namespace pinhole
