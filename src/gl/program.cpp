#include "gl/program.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

namespace pinhole::gl {

namespace {

std::string logOf(GLuint name, PFNGLGETSHADERINFOLOGPROC get) {
  std::array<char, 4096> log{};
  get(name, log.size(), nullptr, log.data());
  return log.data();
}

std::string_view nameOfType(GLenum type) {
  constexpr std::pair<GLenum, std::string_view> kNames[] = {{GL_FLOAT, "float"},
                                                            {GL_FLOAT_VEC2, "vec2"},
                                                            {GL_FLOAT_VEC3, "vec3"},
                                                            {GL_FLOAT_VEC4, "vec4"},
                                                            {GL_INT, "int"},
                                                            {GL_INT_VEC2, "ivec2"},
                                                            {GL_INT_VEC3, "ivec3"},
                                                            {GL_INT_VEC4, "ivec4"},
                                                            {GL_UNSIGNED_INT, "uint"},
                                                            {GL_UNSIGNED_INT_VEC2, "uvec2"},
                                                            {GL_UNSIGNED_INT_VEC3, "uvec3"},
                                                            {GL_UNSIGNED_INT_VEC4, "uvec4"},
                                                            {GL_BOOL, "bool"},
                                                            {GL_BOOL_VEC2, "bvec2"},
                                                            {GL_BOOL_VEC3, "bvec3"},
                                                            {GL_BOOL_VEC4, "bvec4"},
                                                            {GL_FLOAT_MAT2, "mat2"},
                                                            {GL_FLOAT_MAT2x3, "mat2x3"},
                                                            {GL_FLOAT_MAT2x4, "mat2x4"},
                                                            {GL_FLOAT_MAT3x2, "mat3x2"},
                                                            {GL_FLOAT_MAT3, "mat3"},
                                                            {GL_FLOAT_MAT3x4, "mat3x4"},
                                                            {GL_FLOAT_MAT4x2, "mat4x2"},
                                                            {GL_FLOAT_MAT4x3, "mat4x3"},
                                                            {GL_FLOAT_MAT4, "mat4"},
                                                            {GL_SAMPLER_2D, "sampler2D"}};
  for (const auto& [code, name] : kNames) {
    if (code == type) return name;
  }
  return "sampler";
}

GLuint attach(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return shader;
}

/// Why a program has not linked. Asking only then lets a driver compile both stages at once.
CompileError errorOf(GLuint program, GLuint vertex, GLuint fragment) {
  for (const auto& [stage, shader] : {std::pair(GL_VERTEX_SHADER, vertex), {GL_FRAGMENT_SHADER, fragment}}) {
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) return {static_cast<GLenum>(stage), logOf(shader, glGetShaderInfoLog)};
  }
  return {0, logOf(program, glGetProgramInfoLog)};
}

}  // namespace

Program::Program(const std::string& vertex, const std::string& fragment, bool captures) {
  const GLuint program = object_.name();
  const GLuint vertexShader = attach(program, GL_VERTEX_SHADER, vertex);
  const GLuint fragmentShader = attach(program, GL_FRAGMENT_SHADER, fragment);
  const char* captured = "gl_Position";
  if (captures) glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  const auto error = linked == 0 ? std::optional(errorOf(program, vertexShader, fragmentShader)) : std::nullopt;
  for (const GLuint shader : {vertexShader, fragmentShader}) glDeleteShader(shader);  // Each lives on while attached.
  if (error) throw CompileError(*error);

  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; ++i) {
    std::array<char, 256> written{};
    Declared uniform;
    glGetActiveUniform(program, i, written.size(), nullptr, &uniform.size, &uniform.type, written.data());
    uniform.location = glGetUniformLocation(program, written.data());
    const std::string_view name = written.data();
    uniform.array = name.ends_with("[0]");
    if (uniform.location >= 0) uniforms_.emplace(name.substr(0, name.size() - (uniform.array ? 3 : 0)), uniform);
  }
}

Program::Declared Program::find(std::string_view name, GLenum type) {
  const auto found = uniforms_.find(name);
  if (found == uniforms_.end()) return {};
  Declared& uniform = found->second;
  const bool takesInt = uniform.type == GL_BOOL || uniform.type == GL_SAMPLER_2D || uniform.type == GL_SAMPLER_CUBE;
  if (uniform.type != type && (type != GL_INT || !takesInt)) return {};
  uniform.given = true;
  return uniform;
}

std::vector<Uniform> Program::uniforms() const {
  std::vector<Uniform> all;
  for (const auto& [name, uniform] : uniforms_) {
    for (GLint i = 0; i < uniform.size; ++i) {
      const std::string element = uniform.array ? name + '[' + std::to_string(i) + ']' : name;
      all.push_back(
          {element, nameOfType(uniform.type), glGetUniformLocation(object_.name(), element.c_str()), uniform.given});
    }
  }
  return all;
}

void Uniform::set(const glm::dmat4& numbers) const {
  const glm::mat4 floats(numbers);
  const int last = type.back() - '0';
  if (type.starts_with("mat")) {
    const int columns = type[3] - '0';
    std::array<float, 16> packed{};
    for (int i = 0; i < columns * last; ++i) packed[i] = floats[i / last][i % last];
    const std::array setters{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                             glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                             glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
    return setters[3 * (columns - 2) + last - 2](location, 1, GL_FALSE, packed.data());
  }
  const int size = type.find("vec") == std::string_view::npos ? 0 : last - 1;
  if (type[0] == 'i' || type[0] == 's') {
    const glm::ivec4 whole(glm::clamp(glm::round(numbers[0]), -2e9, 2e9));
    std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}[size](location, 1, &whole.x);
  } else if (type[0] == 'u') {
    const glm::uvec4 whole(glm::clamp(glm::round(numbers[0]), 0.0, 4e9));
    std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}[size](location, 1, &whole.x);
  } else {
    std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}[size](location, 1, &floats[0].x);
  }
}

void Program::set(std::string_view name, int value) {
  glUniform1i(find(name, GL_INT).location, value);
}

void Program::set(std::string_view name, double value) {
  glUniform1f(find(name, GL_FLOAT).location, static_cast<float>(value));
}

void Program::set(std::string_view name, const glm::dvec2& value) {
  const glm::vec2 floats(value);
  glUniform2fv(find(name, GL_FLOAT_VEC2).location, 1, &floats.x);
}

void Program::set(std::string_view name, const glm::dvec3& value) {
  set(name, std::array{glm::vec3(value)});
}

void Program::set(std::string_view name, const glm::dvec4& value) {
  set(name, std::array{glm::vec4(value)});
}

void Program::set(std::string_view name, const glm::dmat3& value) {
  const glm::mat3 floats(value);
  glUniformMatrix3fv(find(name, GL_FLOAT_MAT3).location, 1, GL_FALSE, &floats[0].x);
}

void Program::set(std::string_view name, const glm::dmat4& value) {
  const glm::mat4 floats(value);
  glUniformMatrix4fv(find(name, GL_FLOAT_MAT4).location, 1, GL_FALSE, &floats[0].x);
}

void Program::set(std::string_view name, std::span<const glm::vec2> values) {
  const Declared uniform = find(name, GL_FLOAT_VEC2);
  const GLint count = std::min(static_cast<GLint>(values.size()), uniform.size);
  if (count > 0) glUniform2fv(uniform.location, count, &values[0].x);
}

void Program::set(std::string_view name, std::span<const glm::vec3> values) {
  const Declared uniform = find(name, GL_FLOAT_VEC3);
  const GLint count = std::min(static_cast<GLint>(values.size()), uniform.size);
  if (count > 0) glUniform3fv(uniform.location, count, &values[0].x);
}

void Program::set(std::string_view name, std::span<const glm::vec4> values) {
  const Declared uniform = find(name, GL_FLOAT_VEC4);
  const GLint count = std::min(static_cast<GLint>(values.size()), uniform.size);
  if (count > 0) glUniform4fv(uniform.location, count, &values[0].x);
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
