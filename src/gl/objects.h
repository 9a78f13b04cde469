#pragma once

#include <glad/gles2.h>

#include <span>
#include <utility>

// Move-only owners of GL objects.

namespace pinhole::gl {

enum class Kind { buffer, vertexArray, texture, framebuffer, renderbuffer, program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

/// Owns one GL object.
template <Kind K>
class Object {
 public:
  Object() : name_(create(K)) {}
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object() {
    if (name_ != 0) destroy(K, name_);
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_;
};

using Buffer = Object<Kind::buffer>;
using VertexArray = Object<Kind::vertexArray>;
using Texture = Object<Kind::texture>;

/// Binds the buffer and fills it. Returns the bytes sent.
template <class T>
std::size_t upload(GLenum target, const Buffer& buffer, std::span<const T> data, GLenum usage = GL_STATIC_DRAW) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), usage);
  return data.size_bytes();
}

/// Feeds an attribute of the bound vertex array from the bound buffer.
void attribute(GLuint location, int components, GLenum type = GL_FLOAT, std::size_t stride = 0, std::size_t offset = 0);

constexpr int kTextureUnits = 3;  ///< As many as Pinhole uses.

/// Binds a texture, or with 0 none, to a unit. Unit 0 is the active one afterwards.
void bindToUnit(int unit, GLuint texture);

/// Binds the texture to unit 0 with these settings.
void bindTexture(const Texture& texture, GLint minFilter, GLint magFilter, GLint wrap = GL_CLAMP_TO_EDGE);

}  // namespace pinhole::gl
