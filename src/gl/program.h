#pragma once

#include <map>
#include <string>

#include <glm/matrix.hpp>

#include "gl/context.h"
#include "gl/objects.h"

// A linked pair of shaders, and its uniforms.

namespace pinhole::gl {

/// `what()` is the driver's log.
struct CompileError : Error {
  CompileError(GLenum failedStage, const std::string& log) : Error(log), stage(failedStage) {}
  GLenum stage;  ///< GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, or 0 for the link.
};

class Program {
 public:
  /// Throws CompileError.
  Program(const std::string& vertex, const std::string& fragment);

  void use() const { glUseProgram(object_.name()); }

  // Each sets a uniform of the program in use; one that the program lacks is ignored.
  void set(std::string_view name, int value);
  void set(std::string_view name, double value);
  void set(std::string_view name, const glm::dvec2& value);
  void set(std::string_view name, const glm::dvec3& value);
  void set(std::string_view name, const glm::dvec4& value);
  void set(std::string_view name, const glm::dmat3& value);
  void set(std::string_view name, const glm::dmat4& value);
  void set(std::string_view name, std::span<const glm::vec3> values);
  void set(std::string_view name, std::span<const glm::vec4> values);

  /// Runs the vertex shader on the first vertex of the bound array and reads gl_Position back by transform feedback.
  /// The program is in use, and a framebuffer bound.
  static glm::vec4 capturePosition();

 private:
  GLint locationOf(std::string_view name);

  Object<Kind::program> object_;
  std::map<std::string, GLint, std::less<>> locations_;
};

}  // namespace pinhole::gl
