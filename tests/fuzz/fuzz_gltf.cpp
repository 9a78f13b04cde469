#include <array>
#include <random>

#include "model_checks.h"

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

/// Most changes of bytes only break the JSON, so two in three put another number in the place of one.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity, unsigned seed) {
  constexpr std::array kNumbers{"-1",   "0",     "1",          "2",          "3",    "4",    "5",     "12",
                                "255",  "5120",  "5121",       "5123",       "5125", "5126", "65536", "0.5",
                                "1e30", "1e308", "2147483647", "4294967295", "[]",   "{}"};
  std::minstd_rand random(seed);
  std::string text(data, size);
  const std::size_t end = std::min(text.find('\0'), size);
  const std::size_t first = text.find_first_of("-0123456789", random() % (end + 1));
  if (seed % 3 == 0 || first >= end) return LLVMFuzzerMutate(data, size, capacity);
  const std::size_t begin = text.find_last_not_of("-.0123456789e", first) + 1;
  text.replace(begin, text.find_first_not_of("-.0123456789e", first) - begin, kNumbers[random() % kNumbers.size()]);
  return text.copy(data, capacity);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::string png = pinhole::encodePng({2, 1, {1, 2, 3, 0, 4, 5, 6, 255}}, true);
  // The buffer is what follows the first zero byte, so that neither it nor the JSON has a length to keep right.
  const std::string_view all(data, size);
  const std::size_t split = all.starts_with("glTF") ? size : std::min(all.find('\0'), size);
  const std::string_view buffer = all.substr(std::min(split + 1, size));
  pinhole::openAndCheck({{"m.gltf", all.substr(0, split)}, {"m.bin", buffer}, {"t.png", png}}, "m.gltf");
  return 0;
}
