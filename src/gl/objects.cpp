#include "gl/objects.h"

namespace pinhole::gl {

GLuint create(Kind kind) {
  GLuint name = 0;
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name); break;
    case Kind::vertexArray: glGenVertexArrays(1, &name); break;
    case Kind::texture: glGenTextures(1, &name); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &name); break;
    case Kind::program: name = glCreateProgram(); break;
  }
  return name;
}

void destroy(Kind kind, GLuint name) {
  switch (kind) {
    case Kind::buffer: glDeleteBuffers(1, &name); break;
    case Kind::vertexArray: glDeleteVertexArrays(1, &name); break;
    case Kind::texture: glDeleteTextures(1, &name); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
    case Kind::renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case Kind::program: glDeleteProgram(name); break;
  }
}

void attribute(GLuint location, int components, GLenum type, std::size_t stride, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, components, type, GL_FALSE, static_cast<GLsizei>(stride),
                        reinterpret_cast<const void*>(offset));
}

void bindToUnit(int unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  if (unit != 0) glActiveTexture(GL_TEXTURE0);
}

void bindTexture(const Texture& texture, GLint minFilter, GLint magFilter, GLint wrap) {
  bindToUnit(0, texture.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minFilter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magFilter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

}  // namespace pinhole::gl
