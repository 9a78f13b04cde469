#include "model_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::string png = pinhole::encodePng({2, 1, {1, 2, 3, 0, 4, 5, 6, 255}}, true);
  pinhole::openAndCheck({{"m.ply", {data, size}}, {"t.png", png}}, "m.ply");
  return 0;
}
