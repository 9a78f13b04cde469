#include "shell/web/webgl.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <string>
#include <vector>

#include "gl/context.h"

// WebGL has this from desktop OpenGL, so the ES header lacks it.
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);

namespace pinhole::web {

namespace {

emscripten::val thePage;
std::string rendererName;
std::vector<char> mapped;

const GLubyte* getString(GLenum name) {
  return name == GL_RENDERER ? reinterpret_cast<const GLubyte*>(rendererName.c_str()) : glGetString(name);
}

/// Dear ImGui's back end asks for the scissor and the blending in every frame, to put them back. Each answer would wait
/// for the GPU's process, and every draw of ours sets its own, so it is told their initial values.
void getIntegerv(GLenum name, GLint* values) {
  switch (name) {
    case GL_SCISSOR_BOX: std::fill_n(values, 4, 0); break;
    case GL_BLEND_SRC_RGB:
    case GL_BLEND_SRC_ALPHA: *values = GL_ONE; break;
    case GL_BLEND_DST_RGB:
    case GL_BLEND_DST_ALPHA: *values = GL_ZERO; break;
    case GL_BLEND_EQUATION_RGB:
    case GL_BLEND_EQUATION_ALPHA: *values = GL_FUNC_ADD; break;
    default: glGetIntegerv(name, values);
  }
}

/// For reading only.
void* mapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield /*access*/) {
  mapped.resize(length);
  glGetBufferSubData(target, offset, length, mapped.data());
  return mapped.data();
}

GLboolean unmapBuffer(GLenum /*target*/) {
  return GL_TRUE;
}

void finish() {
  thePage.call<void>("finish");
}

gl::Function find(const char* name) {
  const std::string_view wanted = name;
  if (wanted == "glGetString") return reinterpret_cast<gl::Function>(getString);
  if (wanted == "glGetIntegerv") return reinterpret_cast<gl::Function>(getIntegerv);
  if (wanted == "glMapBufferRange") return reinterpret_cast<gl::Function>(mapBufferRange);
  if (wanted == "glUnmapBuffer") return reinterpret_cast<gl::Function>(unmapBuffer);
  if (wanted == "glFinish") return finish;
  return reinterpret_cast<gl::Function>(emscripten_webgl_get_proc_address(name));
}

}  // namespace

void loadWebGl(const emscripten::val& page) {
  thePage = page;
  rendererName = page.call<std::string>("rendererName");
  gl::load(find);
}

}  // namespace pinhole::web
