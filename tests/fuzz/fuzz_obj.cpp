#include "model_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  pinhole::openAndCheck({{"m.obj", {data, size}}, {"a.mtl", "newmtl a\nKd 1 0 0\n"}}, "m.obj");
  return 0;
}
