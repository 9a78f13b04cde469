#include "model_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::string png = pinhole::encodePng({2, 1, {1, 2, 3, 0, 4, 5, 6, 255}}, true);
  const char* obj = "mtllib m.mtl\nv 0 0 0\nvt 0 0\nusemtl m\nf 1/1 1 1\nusemtl a\nf 1 1 1\nusemtl\nf 1 1 1\n";
  pinhole::openAndCheck({{"m.obj", obj}, {"m.mtl", {data, size}}, {"maps/grey16.png", png}, {"a", png}}, "m.obj");
  return 0;
}
