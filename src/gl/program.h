#pragma once

#include <map>
#include <string>
#include <vector>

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

/// A uniform that a program uses, or one element of an array of them.
struct Uniform {
  std::string name;
  std::string_view type;  ///< As in GLSL; any sampler but a `sampler2D` is a `sampler`.
  GLint location;
  bool given;  ///< `Program::set` has been called for it.

  /// Sets it in the program in use, to as many of the numbers as it holds. A matrix takes its top left part; anything
  /// else the first column.
  void set(const glm::dmat4& numbers) const;
};

class Program {
 public:
  /// Throws CompileError. `captures` is for `capturePosition`; where a driver emulates that, every vertex pays for it.
  Program(const std::string& vertex, const std::string& fragment, bool captures = false);

  void use() const { glUseProgram(object_.name()); }

  // Each sets a uniform of the program in use; one that the program lacks, or has with another type, is ignored.
  void set(std::string_view name, int value);
  void set(std::string_view name, double value);
  void set(std::string_view name, const glm::dvec2& value);
  void set(std::string_view name, const glm::dvec3& value);
  void set(std::string_view name, const glm::dvec4& value);
  void set(std::string_view name, const glm::dmat3& value);
  void set(std::string_view name, const glm::dmat4& value);
  void set(std::string_view name, std::span<const glm::vec2> values);
  void set(std::string_view name, std::span<const glm::vec3> values);
  void set(std::string_view name, std::span<const glm::vec4> values);

  /// In the order of their names.
  std::vector<Uniform> uniforms() const;

  /// Runs the vertex shader on the first vertex of the bound array and reads gl_Position back by transform feedback.
  /// A program that `captures` is in use, and a framebuffer bound.
  static glm::vec4 capturePosition();

 private:
  struct Declared {
    GLint location = -1;
    GLenum type = 0;
    GLint size = 0;
    bool array = false;
    bool given = false;
  };

  /// Its location is -1 unless it has that type. GL_INT stands for bool and the samplers too.
  Declared find(std::string_view name, GLenum type);

  Object<Kind::program> object_;
  std::map<std::string, Declared, std::less<>> uniforms_;
};

}  // namespace pinhole::gl
