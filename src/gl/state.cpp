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
  if (!enable(GL_BLEND, state.blend != Blend::off)) return;
  if (state.blend == Blend::add) {
    glBlendFunc(GL_ONE, GL_ONE);
  } else if (state.blend == Blend::mix) {
    glBlendColor(0, 0, 0, state.mixShare);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  } else {  // Over a clear background this leaves premultiplied colour.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
}

}  // namespace pinhole::gl
