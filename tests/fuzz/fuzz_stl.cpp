#include "model_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  pinhole::openAndCheck({{"m.stl", {data, size}}}, "m.stl");
  return 0;
}
