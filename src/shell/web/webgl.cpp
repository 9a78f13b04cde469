#include "shell/web/webgl.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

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
