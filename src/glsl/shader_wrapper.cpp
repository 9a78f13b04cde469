#include "glsl/shader_wrapper.h"

#include <algorithm>
#include <set>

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

  /// Lets the added code change an input or a uniform, if the shader has it. A varying needs `redirectVarying` instead.
  bool makeWritable(const std::string& name) {
    if (writable.contains(name)) return true;
    const auto variable = std::ranges::find(outline.variables, name, &GlslVariable::name);
    if (variable == outline.variables.end() || !variable->plain || variable->storage == "out") return false;
    redirect(*variable);
    before += fmt::format("{0} = pinhole_{0};\n", name);
    return writable.insert(name).second;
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
  std::set<std::string> writable;
};

class Wrapper {
 public:
  Wrapper(ShaderSource vertex, ShaderSource fragment, const ShaderVariant& variant,
          std::span<const glsl::ShaderInput> attributes)
      : vertex_(std::move(vertex)), fragment_(std::move(fragment)), variant_(variant), attributes_(attributes) {}

  void run(ShaderSource& vertex, ShaderSource& fragment, const ShaderPair* builtIn) {
    const bool asWritten = vertex_.outline.mentions("as_written") || fragment_.outline.mentions("as_written");
    if (!asWritten) {
      if ((variant_.techniques & kPosing).any()) addPosing();
      addVertexColor();
      addTextureCoordinates();
      addMaps();
      if (variant_.twoSided) addBackSide();
      addColorSteps();
      if (hasUv_) changeLookUps();
      if (variant_.cut) addCut();
      if (builtIn != nullptr) foldConstants(*builtIn);
    }
    if (variant_.premultiplied && !output().empty())
      fragment_.after += fmt::format("{0}.rgb = clamp({0}.rgb, 0.0, 1.0) * {0}.a;\n", output());
    if (variant_.peeled) addPeeling();
    for (auto [stage, result] : {std::pair(&vertex_, &vertex), {&fragment_, &fragment}}) {
      // pow(0, 0) is undefined in GLSL, and 1 in the lighting equation.
      if (variant_.zeroShininess && !asWritten) stage->prepend("#define pow(x, y) pow(max(x, 1e-30), y)");
      *result = stage->finish();
    }
  }

 private:
  bool uses(Technique technique) const { return variant_.techniques.has(technique); }

  /// The first three numbers of the attribute that is fed from a source, made writable; else a stand-in.
  std::string posedAttribute(glsl::Source source) {
    std::string name(glsl::bindingOf(source).name);
    for (const glsl::ShaderInput& attribute : attributes_) {
      if (attribute.sourceIn({.bindings = variant_.bindings}) == source) name = attribute.name;
    }
    const bool declared =
        vertex_.outline.find("in", "vec3", name) != nullptr || vertex_.outline.find("in", "vec4", name) != nullptr;
    if (declared && vertex_.makeWritable(name)) return name + ".xyz";
    vertex_.before += fmt::format("vec3 pinhole_no_{} = vec3(0.0, 0.0, 1.0);\n", name);
    return "pinhole_no_" + name;
  }

  /// Morph targets and skinning move the vertex before the shader sees it.
  void addPosing() {
    const std::string position = posedAttribute(glsl::Source::position);
    const std::string normal = posedAttribute(glsl::Source::normal);
    const std::string tangent = posedAttribute(glsl::Source::tangent);
    if (uses(Technique::morph)) vertex_.before += fmt::format("morph({}, {});\n", position, normal);
    if (uses(Technique::skinning) || uses(Technique::dualQuaternions))
      vertex_.before += fmt::format("skin({}, {}, {});\n", position, normal, tangent);
    if (normal.starts_with(glsl::kAddedPrefix)) return;
    vertex_.append("uniform int pinhole_facets;\n");  // A polygon's normal comes posed.
    vertex_.before += fmt::format("if (pinhole_facets != 0) {0} = pinhole_{0};\n", normal);
  }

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
      if (variant_.turnedUv) vertex_.append("uniform mat3 pinhole_uvMatrix;\n");
      vertex_.after += variant_.turnedUv ? "vUv = (pinhole_uvMatrix * vec3(vUv, 1.0)).xy;\n"
                                         : "vUv = vUv * uvTransform.xy + uvTransform.zw;\n";
    }
    const bool readsAlpha = variant_.cutout || variant_.alphaMap;
    if (readsAlpha && !fragment_.outline.mentions("vUv")) fragment_.append("in vec2 vUv;\n");
    hasUv_ = fragment_.outline.find("in", "vec2", "vUv") != nullptr;
    if (!hasUv_) return;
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
    fragment_.before += fmt::format("float pinhole_alpha = {}texture(pinhole_image, vUv).a;\n",
                                    variant_.statedLevel ? glsl::kAddedPrefix : "");
    fragment_.after += "if (pinhole_alpha < pinhole_alphaCutoff) discard;\n";
    if (variant_.alphaMap && !output().empty()) fragment_.after += output() + ".a *= pinhole_alpha;\n";
  }

  /// The name of the fragment shader's colour; empty if it has none that can be changed.
  std::string output() const {
    const auto& variables = fragment_.outline.variables;
    const auto found = std::ranges::find(variables, "out", &GlslVariable::storage);
    return found != variables.end() && found->plain && found->type == "vec4" ? found->name : "";
  }

  /// Where a map is sampled. Its transform may differ from the colour texture's.
  std::string uvOf(std::string_view map) {
    if (!hasUv_) return "vec2(0.0)";
    fragment_.append(fmt::format("uniform mat3 pinhole_{}Uv;\n", map));
    return fmt::format("(pinhole_{}Uv * vec3(vUv, 1.0)).xy", map);
  }

  bool makeNormalWritable() {
    return normalIsWritable_ = normalIsWritable_ || redirectVarying("vec3", "vNormal", "pinhole_vNormal");
  }

  /// The maps that change what the shader reads: its normal, and numbers of its material.
  void addMaps() {
    if (uses(Technique::normalMap) && hasUv_ && makeNormalWritable()) {
      vertex_.after += "passTangent();\n";
      fragment_.before += fmt::format("vNormal = mapNormal(vNormal, {});\n",
                                      uvOf(uses(Technique::heightMap) ? "heightMap" : "normalMap"));
    }
    const auto has = [&](const std::string& type, const std::string& name) {
      return hasUv_ && fragment_.outline.find("uniform", type, name) != nullptr && fragment_.makeWritable(name);
    };
    if (uses(Technique::specularMap) && has("vec3", "ks"))
      fragment_.before += fmt::format("mapSpecular({}, ks);\n", uvOf("specularMap"));
    if (uses(Technique::metallicRoughnessMap) && has("float", "metallic") && has("float", "roughness"))
      fragment_.before += fmt::format("mapMetallicRoughness({}, metallic, roughness);\n", uvOf("metallicRoughnessMap"));
    if (uses(Technique::occlusionMap) && has("float", "occlusion"))
      fragment_.before += fmt::format("mapOcclusion({}, occlusion);\n", uvOf("occlusionMap"));
  }

  /// What happens to the shader's colour after it: the sky's reflection, emission, and last the encoding.
  void addColorSteps() {
    if (output().empty()) return;
    const std::string color = output() + ".rgb";
    const auto has = [&](std::string_view name) { return fragment_.outline.find("in", "vec3", name) != nullptr; };
    if (uses(Technique::reflection) && (normalIsWritable_ || has("vNormal")) && has("vToEye"))
      fragment_.after += fmt::format("reflectSky(vNormal, vToEye, {});\n", color);
    if (uses(Technique::emission))
      fragment_.after += fmt::format("addEmission({}, {});\n",
                                     uses(Technique::emissiveMap) ? uvOf("emissiveMap") : "vec2(0.0)", color);
    if (uses(Technique::srgb)) fragment_.after += fmt::format("{0} = encodeSrgb({0});\n", color);
  }

  /// Gives the look-ups of the material's texture their stated mipmap level, and the mistake of decoding late.
  void changeLookUps() {
    std::string& text = fragment_.source.text;
    const GlslVariable* image = fragment_.outline.find("uniform", "sampler2D", "image");
    const bool late = uses(Technique::lateDecoding);
    if (image != nullptr && (variant_.statedLevel || late)) {
      std::string changed = variant_.statedLevel ? "pinhole_texture(image, vUv)" : "texture(image, vUv)";
      if (late) changed = fmt::format("decodeSrgb({})", changed);
      // As a built-in file has it, and as a stage with an edit has once it is preprocessed.
      for (const std::string_view lookUp : {"texture(image, vUv)", "texture ( image , vUv )"}) {
        for (std::size_t at = image->endAt; (at = text.find(lookUp, at)) != std::string::npos; at += changed.size()) {
          if (text[at - 1] == ' ' || text[at - 1] == '\n') text.replace(at, lookUp.size(), changed);
        }
      }
      if (variant_.statedLevel)
        text.insert(image->endAt, " highp vec4 pinhole_texture(sampler2D image, highp vec2 uv);");
      if (late) text.insert(image->endAt, " highp vec4 decodeSrgb(highp vec4 texel);");
      fragment_.outline = outlineOfGlsl(text);
    }
    if (variant_.statedLevel) fragment_.append(std::string(builtinShader("mipmap_level.glsl")));
  }

  /// The observer cuts away what the divide would fling across its view.
  void addCut() {
    fragment_.append("in float vW;\nuniform float smallestW;\n");
    fragment_.after += "if (vW < smallestW) discard;\n";
  }

  /// A back face is lit with the normal reversed. Which side shows is not known until the rasterizer, so a vertex
  /// shader that does the lighting itself runs once for each side.
  void addBackSide() {
    if (makeNormalWritable()) {
      fragment_.before += "vNormal = gl_FrontFacing ? vNormal : -vNormal;\n";
      return;
    }
    if (variant_.copy == ShaderCopy::vertexVariables) return;  // It reports the front.
    const bool hasNormal =
        vertex_.writable.contains("normal") || vertex_.outline.find("in", "vec3", "normal") != nullptr;
    if (!hasNormal || fragment_.outline.variables.size() > kMostVariables) return;
    vertex_.makeWritable("normal");
    vertex_.before += "normal = -normal;\npinhole_main();\n";
    for (const GlslVariable& input : std::vector(fragment_.outline.variables)) {
      const std::string& name = input.name;
      if (input.storage != "in" || name == "vUv" || name == "vColor" || name.starts_with(glsl::kAddedPrefix)) continue;
      if (!redirectVarying(input.type, name, fmt::format("gl_FrontFacing ? pinhole_{0} : pinhole_back_{0}", name)))
        continue;
      vertex_.append(fmt::format("out {} pinhole_back_{};\n", input.type, name));
      fragment_.append(fmt::format("in {} pinhole_back_{};\n", input.type, name));
      vertex_.before += fmt::format("pinhole_back_{0} = {0};\n", name);
    }
    vertex_.before += "normal = -normal;\n";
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
    if (variant_.distant && !uses(Technique::shadowMap)) redirectVarying("vec3", "vPosition", "vec3(0.0)");
    if (variant_.opaque) replaceUniform("opacity", "1.0");
    if (variant_.matte) replaceUniform("ks", "vec3(0.0)");
    if (pair != shadersOf(ShadingMode::phong) || variant_.lights != 1) return;
    if ((variant_.techniques & (kFullLighting | Techniques{Technique::specularMap})).any()) return;
    fragment_.append("uniform vec3 ambientProduct, diffuseProduct[1], specularProduct[1];\n");
    replaceUniform("ambientLight", "vec3(1.0)");
    replaceUniform("lightColor", "vec3(1.0)");
    replaceUniform("ka", "ambientProduct");
    replaceUniform("kd", "diffuseProduct[0]");
    if (!variant_.matte) replaceUniform("ks", "specularProduct[0]");
  }

  void addPeeling() {
    const auto mentions = [&](std::string_view word) { return fragment_.outline.mentions(word); };
    const bool ownDepth = mentions("gl_FragDepth");
    // An early discard saves the shading, but leaves the derivatives of the pixels beside it undefined.
    const bool late = ownDepth || variant_.textured || variant_.techniques.any() || mentions("dFdx") ||
                      mentions("dFdy") || mentions("fwidth");
    fragment_.append(std::string(builtinShader("peel.glsl")));
    (late ? fragment_.after : fragment_.before) +=
        ownDepth ? "pinhole_peel(clamp(gl_FragDepth, 0.0, 1.0));\n" : "pinhole_peel(gl_FragCoord.z);\n";
  }

  WrappedStage vertex_;
  WrappedStage fragment_;
  const ShaderVariant& variant_;
  std::span<const glsl::ShaderInput> attributes_;
  bool hasUv_ = false;  ///< The fragment shader has `vUv`.
  bool normalIsWritable_ = false;
};

}  // namespace

void wrapShaders(ShaderSource& vertex, ShaderSource& fragment, const ShaderVariant& variant,
                 std::span<const glsl::ShaderInput> attributes, const ShaderPair* builtIn) {
  Wrapper(vertex, fragment, variant, attributes).run(vertex, fragment, builtIn);
}

}  // namespace pinhole
