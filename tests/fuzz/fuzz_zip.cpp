#include "model_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  pinhole::openAndCheck({{"m.zip", {data, size}}}, "m.zip");
  return 0;
}
