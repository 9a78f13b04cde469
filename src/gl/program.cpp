#include "gl/program.h"

#include <array>
#include <cstring>

namespace pinhole::gl {

namespace {

std::string logOf(GLuint name, PFNGLGETSHADERINFOLOGPROC get) {
  std::array<char, 4096> log{};
  get(name, log.size(), nullptr, log.data());
  return log.data();
}

void attach(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  const std::string log = compiled == 0 ? logOf(shader, glGetShaderInfoLog) : "";
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives on while it is attached.
  if (compiled == 0) throw CompileError(stage, log);
}

}  // namespace

Program::Program(const std::string& vertex, const std::string& fragment) {
  const GLuint program = object_.name();
  attach(program, GL_VERTEX_SHADER, vertex);
  attach(program, GL_FRAGMENT_SHADER, fragment);
  const char* captured = "gl_Position";
  glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw CompileError(0, logOf(program, glGetProgramInfoLog));
}

GLint Program::locationOf(std::string_view name) {
  auto found = locations_.find(name);
  if (found == locations_.end()) {
    found = locations_.emplace(name, glGetUniformLocation(object_.name(), std::string(name).c_str())).first;
  }
  return found->second;
}

void Program::set(std::string_view name, int value) {
  glUniform1i(locationOf(name), value);
}

void Program::set(std::string_view name, double value) {
  glUniform1f(locationOf(name), static_cast<float>(value));
}

void Program::set(std::string_view name, const glm::dvec2& value) {
  const glm::vec2 floats(value);
  glUniform2fv(locationOf(name), 1, &floats.x);
}

void Program::set(std::string_view name, const glm::dvec3& value) {
  set(name, std::array{glm::vec3(value)});
}

void Program::set(std::string_view name, const glm::dvec4& value) {
  set(name, std::array{glm::vec4(value)});
}

void Program::set(std::string_view name, const glm::dmat3& value) {
  const glm::mat3 floats(value);
  glUniformMatrix3fv(locationOf(name), 1, GL_FALSE, &floats[0].x);
}

void Program::set(std::string_view name, const glm::dmat4& value) {
  const glm::mat4 floats(value);
  glUniformMatrix4fv(locationOf(name), 1, GL_FALSE, &floats[0].x);
}

void Program::set(std::string_view name, std::span<const glm::vec3> values) {
  if (!values.empty()) glUniform3fv(locationOf(name), static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(std::string_view name, std::span<const glm::vec4> values) {
  if (!values.empty()) glUniform4fv(locationOf(name), static_cast<GLsizei>(values.size()), &values[0].x);
}

glm::vec4 Program::capturePosition() {
  glm::vec4 position(0);
  const Buffer result;
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, result.name());
  glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof position, nullptr, GL_STREAM_READ);
  glEnable(GL_RASTERIZER_DISCARD);
  glBeginTransformFeedback(GL_POINTS);
  glDrawArrays(GL_POINTS, 0, 1);
  glEndTransformFeedback();
  glDisable(GL_RASTERIZER_DISCARD);
  if (const void* mapped = glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof position, GL_MAP_READ_BIT)) {
    std::memcpy(&position.x, mapped, sizeof position);
    glUnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
  }
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
  return position;
}

}  // namespace pinhole::gl
