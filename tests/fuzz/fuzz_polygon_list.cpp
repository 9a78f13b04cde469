#include "model_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const char* name : {"m.d", "m.off"}) pinhole::openAndCheck({{name, {data, size}}}, name);
  return 0;
}
