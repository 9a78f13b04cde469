#include "glsl/shader_wrapper.h"

#include <algorithm>

#include <fmt/format.h>

#include "glsl/glsl_scan.h"
#include "glsl/tokens.h"

namespace pinhole {

namespace {

constexpr std::size_t kMostVariables = 256;  // Each redirection scans the text again.

/// One shader, and the code that is to go around its `main`.
struct WrappedStage {
  explicit WrappedStage(ShaderSource given) : source(std::move(given)), outline(outlineOfGlsl(source.text)) {}

  /// Renames an input, output or uniform to pinhole_NAME, and leaves the shader's own code a plain variable in its
  /// place.
  void redirect(const GlslVariable& variable, std::string_view arraySize = "") {
    source.text.insert(variable.endAt, fmt::format(" {} {}{};", variable.type, variable.name, arraySize));
    source.text.insert(variable.nameAt, glsl::kAddedPrefix);
    outline = outlineOfGlsl(source.text);
  }

  /// Adds lines at the end, which errors place on the shader's last line.
  void append(const std::string& lines) {
    source.text += lines;
    source.origins.resize(source.origins.size() + std::ranges::count(lines, '\n'), glsl::Place(source.origins.back()));
    outline = outlineOfGlsl(source.text);
  }

  /// Adds a line after the version line.
  void prepend(const std::string& line) {
    source.text.insert(source.text.find('\n') + 1, line + "\n");
    source.origins.insert(source.origins.begin(), glsl::Place(source.origins.front()));
  }

  ShaderSource finish() {
    if (!before.empty() || !after.empty()) {
      append(fmt::format("#undef main\nvoid main() {{\n{}pinhole_main();\n{}}}\n", before, after));
      prepend("#define main pinhole_main");
    }
    return std::move(source);
  }

  ShaderSource source;
  GlslOutline outline;
  std::string before;
  std::string after;
};

class Wrapper {
 public:
  Wrapper(ShaderSource vertex, ShaderSource fragment, const ShaderVariant& variant)
      : vertex_(std::move(vertex)), fragment_(std::move(fragment)), variant_(variant) {}

  void run(ShaderSource& vertex, ShaderSource& fragment, const ShaderPair* builtIn) {
    const bool asWritten = vertex_.outline.mentions("as_written") || fragment_.outline.mentions("as_written");
    if (!asWritten) {
      addVertexColor();
      addTextureCoordinates();
      if (variant_.twoSided) addBackSide();
      if (builtIn != nullptr) foldConstants(*builtIn);
    }
    if (variant_.peeled) addPeeling();
    for (auto [stage, result] : {std::pair(&vertex_, &vertex), {&fragment_, &fragment}}) {
      // pow(0, 0) is undefined in GLSL, and 1 in the lighting equation.
      if (variant_.zeroShininess && !asWritten) stage->prepend("#define pow(x, y) pow(max(x, 1e-30), y)");
      *result = stage->finish();
    }
  }

 private:
  /// A mesh with no vertex colours is white, and then pays nothing for them.
  void addVertexColor() {
    const GlslVariable* color = vertex_.outline.find("in", "vec3", "color");
    if (variant_.colored || color == nullptr) return;
    vertex_.redirect(*color);
    vertex_.before += "color = vec3(1.0);\n";
  }

  /// Sends a varying through the wrapper, where both stages have it. The fragment shader gets `value` for it.
  bool redirectVarying(const std::string& type, const std::string& name, const std::string& value) {
    const GlslVariable* output = vertex_.outline.find("out", type, name);
    const GlslVariable* input = fragment_.outline.find("in", type, name);
    if (output == nullptr || input == nullptr) return false;
    vertex_.redirect(*output);
    fragment_.redirect(*input);
    vertex_.after += fmt::format("pinhole_{0} = {0};\n", name);
    fragment_.before += fmt::format("{} = {};\n", name, value);
    return true;
  }

  void addTextureCoordinates() {
    if (vertex_.outline.find("out", "vec2", "vUv") == nullptr) return;
    if (!vertex_.outline.mentions("uvTransform")) {
      vertex_.append("uniform vec4 uvTransform;\n");
      vertex_.after += "vUv = vUv * uvTransform.xy + uvTransform.zw;\n";
    }
    const bool readsAlpha = variant_.cutout || variant_.alphaMap;
    if (readsAlpha && !fragment_.outline.mentions("vUv")) fragment_.append("in vec2 vUv;\n");
    if (fragment_.outline.find("in", "vec2", "vUv") == nullptr) return;
    if (variant_.affine) {
      // The rasterizer interpolates each output divided by w. Multiplying by w first undoes that correction.
      vertex_.append("out float pinhole_w;\n");
      fragment_.append("in float pinhole_w;\n");
      vertex_.after += "pinhole_w = gl_Position.w;\nvUv *= pinhole_w;\n";
      redirectVarying("vec2", "vUv", "pinhole_vUv / pinhole_w");
    }
    if (readsAlpha) addTexelAlpha();
  }

  void addTexelAlpha() {
    fragment_.append("uniform sampler2D pinhole_image;\nuniform float pinhole_alphaCutoff;\n");
    fragment_.before += "float pinhole_alpha = texture(pinhole_image, vUv).a;\n";
    fragment_.after += "if (pinhole_alpha < pinhole_alphaCutoff) discard;\n";
    const auto& variables = fragment_.outline.variables;
    const auto output = std::ranges::find(variables, "out", &GlslVariable::storage);
    if (variant_.alphaMap && output != variables.end() && output->plain && output->type == "vec4") {
      fragment_.after += output->name + ".a *= pinhole_alpha;\n";
    }
  }

  /// A back face is lit with the normal reversed. Which side shows is not known until the rasterizer, so a vertex
  /// shader that does the lighting itself runs once for each side.
  void addBackSide() {
    if (redirectVarying("vec3", "vNormal", "gl_FrontFacing ? pinhole_vNormal : -pinhole_vNormal")) return;
    const GlslVariable* normal = vertex_.outline.find("in", "vec3", "normal");
    if (normal == nullptr || fragment_.outline.variables.size() > kMostVariables) return;
    vertex_.redirect(*normal);
    vertex_.before += "normal = -pinhole_normal;\npinhole_main();\n";
    for (const GlslVariable& input : std::vector(fragment_.outline.variables)) {
      const std::string& name = input.name;
      if (input.storage != "in" || name == "vUv" || name == "vColor" || name.starts_with(glsl::kAddedPrefix)) continue;
      if (!redirectVarying(input.type, name, fmt::format("gl_FrontFacing ? pinhole_{0} : pinhole_back_{0}", name)))
        continue;
      vertex_.append(fmt::format("out {} pinhole_back_{};\n", input.type, name));
      fragment_.append(fmt::format("in {} pinhole_back_{};\n", input.type, name));
      vertex_.before += fmt::format("pinhole_back_{0} = {0};\n", name);
    }
    vertex_.before += "normal = pinhole_normal;\n";
  }

  /// Gives the fragment shader an expression in place of a uniform, or of the first of an array of one for each light.
  void replaceUniform(const std::string& name, const std::string& value) {
    const auto& variables = fragment_.outline.variables;
    const auto uniform = std::ranges::find(variables, name, &GlslVariable::name);
    if (uniform == variables.end()) return;
    fragment_.before += fmt::format("{}{} = {};\n", name, uniform->plain ? "" : "[0]", value);
    fragment_.redirect(*uniform, uniform->plain ? "" : "[1]");
  }

  /// Spares the built-in shaders what cannot change their result. A software rasterizer pays at each pixel for every
  /// uniform and varying that is read.
  void foldConstants(const ShaderPair& pair) {
    if (variant_.distant) redirectVarying("vec3", "vPosition", "vec3(0.0)");
    if (variant_.opaque) replaceUniform("opacity", "1.0");
    if (pair != shadersOf(ShadingMode::phong) || variant_.lights != 1) return;
    fragment_.append("uniform vec3 ambientProduct, diffuseProduct[1], specularProduct[1];\n");
    replaceUniform("ambientLight", "vec3(1.0)");
    replaceUniform("lightColor", "vec3(1.0)");
    replaceUniform("ka", "ambientProduct");
    replaceUniform("kd", "diffuseProduct[0]");
    replaceUniform("ks", "specularProduct[0]");
  }

  void addPeeling() {
    const auto mentions = [&](std::string_view word) { return fragment_.outline.mentions(word); };
    const bool ownDepth = mentions("gl_FragDepth");
    // An early discard saves the shading, but leaves the derivatives of the pixels beside it undefined.
    const bool late = ownDepth || variant_.textured || mentions("dFdx") || mentions("dFdy") || mentions("fwidth");
    fragment_.append(std::string(builtinShader("peel.glsl")));
    (late ? fragment_.after : fragment_.before) +=
        ownDepth ? "pinhole_peel(clamp(gl_FragDepth, 0.0, 1.0));\n" : "pinhole_peel(gl_FragCoord.z);\n";
  }

  WrappedStage vertex_;
  WrappedStage fragment_;
  const ShaderVariant& variant_;
};

}  // namespace

void wrapShaders(ShaderSource& vertex, ShaderSource& fragment, const ShaderVariant& variant,
                 const ShaderPair* builtIn) {
  Wrapper(vertex, fragment, variant).run(vertex, fragment, builtIn);
}

}  // namespace pinhole
