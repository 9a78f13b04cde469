#include "gl/state.h"

namespace pinhole::gl {

namespace {

bool enable(GLenum capability, bool on) {
  (on ? glEnable : glDisable)(capability);
  return on;
}

}  // namespace

void apply(const State& state) {
  if (enable(GL_CULL_FACE, state.cull != GL_NONE)) glCullFace(state.cull);
  glFrontFace(state.frontFace);
  if (enable(GL_DEPTH_TEST, state.depthTest != GL_NONE)) glDepthFunc(state.depthTest);
  glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
  if (enable(GL_POLYGON_OFFSET_FILL, state.polygonOffset)) glPolygonOffset(-1, -8);
  if (enable(GL_STENCIL_TEST, state.oncePerPixel)) {
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  }
  enable(GL_BLEND, state.blend.has_value());
  if (const auto& blend = state.blend) {
    glBlendFuncSeparate(blend->source, blend->destination, blend->sourceAlpha, blend->destinationAlpha);
    glBlendColor(blend->constant[0], blend->constant[1], blend->constant[2], blend->constant[3]);
  }
}

}  // namespace pinhole::gl
