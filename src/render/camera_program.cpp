#include "render/camera_program.h"

#include <algorithm>

#include "glsl/instrument.h"
#include "pipeline/techniques.h"
#include "render/technique_uniforms.h"

namespace pinhole {

namespace {

using glsl::Source;

/// ES 3.0 has at least this many for a fragment shader.
constexpr int kLastTextureUnit = 15;
/// A shader that takes a light for a place gets a directional one this many radii of the object away.
constexpr double kFarLight = 1000;

/// The numbers that a uniform can be bound to in one draw. A vector or a scalar is a matrix's first column.
class BoundValues {
 public:
  BoundValues(const DrawList& list, const DrawView& view, const Draw& draw, const Transforms& transforms)
      : list_(list),
        view_(view),
        material_(draw.material),
        instance_(list.instances[draw.instance]),
        transforms_(transforms) {}

  Mat4 of(const glsl::ShaderInput& input, Source source) const {
    const auto& [projection, view, world] = transforms_;
    switch (source) {
      case Source::world: return world;
      case Source::view: return view;
      case Source::projection: return projection;
      case Source::modelView: return view * world;
      case Source::viewProjection: return projection * view;
      case Source::modelViewProjection: return projection * view * world;
      case Source::normalMatrix: return Mat4(instance_.normalMatrix);
      case Source::normalMatrixInCamera: return Mat4(normalMatrix(view) * instance_.normalMatrix);
      case Source::inverseView: return glm::inverse(view);
      case Source::identity: return Mat4(1);
      default: return {vectorOf(input, source), Vec4(0), Vec4(0), Vec4(0)};
    }
  }

 private:
  /// A point in the shaders' world space. A `vec4` takes a direction as it is, with w = 0.
  Vec4 placeOf(const Vec4& given, bool takesDirection) const {
    const Vec4 origin(instance_.shaderOrigin, 0);
    if (given.w != 0 || takesDirection) return given - origin * given.w;
    return Vec4(instance_.bounds.center() + Vec3(given) * kFarLight * std::max(instance_.bounds.radius(), 1e-6), 1) -
           origin;
  }

  Vec4 vectorOf(const glsl::ShaderInput& input, Source source) const {
    const ResolvedCamera& camera = list_.camera;
    const bool homogeneous = input.type == "vec4";
    const PlacedLight light =
        input.light() < list_.lights.size() ? list_.lights[input.light()] : PlacedLight{{0, 1, 0, 0}, Vec3(0)};
    const Vec4 toLight(unitOr(Vec3(light.position) - instance_.bounds.center() * light.position.w, Vec3(0, 1, 0)), 0);
    const Vec4 eye = camera.parallel ? Vec4(camera.againstProjection, 0) : Vec4(camera.eye, 1);
    switch (source) {
      case Source::eye: return placeOf(eye, homogeneous);
      case Source::eyeInCamera: return transforms_.view * placeOf(eye, homogeneous);
      case Source::lightPosition: return placeOf(light.position, homogeneous);
      case Source::lightPositionInCamera: return transforms_.view * placeOf(light.position, homogeneous);
      case Source::toLight: return toLight;
      case Source::toLightInCamera: return transforms_.view * toLight;
      case Source::fromLight: return -toLight;
      case Source::lightColor: return {light.color, 1};
      case Source::ambientLight: return {list_.ambient, 1};
      case Source::ka: return {material_.ambient, 1};
      case Source::kd: return {material_.diffuse, 1};
      case Source::ks: return {material_.specular, 1};
      case Source::ambientProduct: return {list_.ambient * material_.ambient, 1};
      case Source::diffuseProduct: return {light.color * material_.diffuse, 1};
      case Source::specularProduct: return {light.color * material_.specular, 1};
      case Source::resolution: return {Vec2(view_.size), 1, 1};
      case Source::shininess: return Vec4(material_.shininess);
      case Source::opacity: return Vec4(material_.opacity);
      case Source::time: return Vec4(list_.time);
      default: break;
    }
    const auto own = list_.shaderInputs.uniforms.find(input.name);
    return own != list_.shaderInputs.uniforms.end() ? own->second : input.initial;
  }

  const DrawList& list_;
  const DrawView& view_;
  const ResolvedMaterial& material_;
  const Instance& instance_;
  const Transforms& transforms_;
};

/// Called once the built-in uniforms have been set, which shows which those are.
void findInputs(CompiledProgram& compiled) {
  const glsl::Declared& declared = compiled.source.declared;
  for (const gl::Uniform& uniform : compiled.program.value().uniforms()) {
    if (uniform.name.starts_with(glsl::kAddedPrefix) && !uniform.name.starts_with(glsl::kRenamedPrefix)) continue;
    if (uniform.name == "uvTransform" && uniform.given) continue;  // The wrapper adds it to most.
    glsl::ShaderInput input = glsl::inputNamed(glsl::withoutPrefixes(uniform.name), std::string(uniform.type), false);
    if (uniform.given && (input.guess == Source::own || input.guess == Source::identity)) input.guess = Source::builtin;
    if (const auto initial = declared.initialValues.find(input.name); initial != declared.initialValues.end()) {
      input.initial = initial->second;
      input.guess = Source::own;
    }
    compiled.uniforms.push_back(uniform);
    compiled.inputs.push_back(std::move(input));
  }
  glsl::guessSpace(compiled.inputs);
  compiled.inputs.insert(compiled.inputs.end(), declared.attributes.begin(), declared.attributes.end());
}

/// What a sampler reads where it has no image, so that a colour multiplied by it stays.
const std::shared_ptr<const Texture>& whiteTexture() {
  static const auto white = std::make_shared<const Texture>(Texture{.image = {1, 1, {255, 255, 255, 255}}});
  return white;
}

void setBoundUniforms(Gpu& gpu, CompiledProgram& compiled, const DrawList& list, const Draw& draw,
                      const BoundValues& values) {
  if (compiled.inputs.empty()) findInputs(compiled);
  const Techniques techniques = techniquesOf(list, draw);
  int unit = techniques.without(kPosing).any() ? kSkyUnit + 1 : gl::kTextureUnits;
  const int lastUnit = kLastTextureUnit - ((techniques & kPosing).any() ? 2 : 0);
  for (std::size_t i = 0; i < compiled.uniforms.size(); ++i) {
    const glsl::ShaderInput& input = compiled.inputs[i];
    const Source source = input.sourceIn(list.shaderInputs);
    if (source == Source::builtin) continue;
    if (input.kind() != glsl::InputKind::sampler) {
      compiled.uniforms[i].set(values.of(input, source));
      continue;
    }
    const auto slot = list.samplers.find(input.name);
    TextureMap map = source == Source::texture ? draw.material.colorMap() : TextureMap();
    if (source != Source::texture && slot != list.samplers.end()) map.texture = slot->second;
    if (!map.texture) map.texture = whiteTexture();
    gl::bindToUnit(unit, gpu.bindMap(map, list, source == Source::texture));
    compiled.uniforms[i].set(Mat4(unit));
    unit = std::min(unit + 1, lastUnit);
  }
  if (draw.material.texture) gpu.bindMap(draw.material.colorMap(), list, true);
  glVertexAttrib4f(static_cast<GLuint>(Source::color), 1, 1, 1, 1);  // For a mesh that has no colours.
}

}  // namespace

DrawView cameraViewOf(const DrawList& list) {
  return {.projection = list.camera.clipFromCamera, .view = list.camera.cameraFromWorld, .size = list.resolution};
}

ShaderVariant cameraVariantOf(const DrawList& list, const Draw& draw) {
  ShaderVariant variant = variantOf(list, draw);
  // Only an attribute's binding changes the program's text.
  for (const auto& [name, source] : list.shaderInputs.bindings) {
    for (int i = 0; i < static_cast<int>(Source::world); ++i) {
      if (glsl::bindingOf(static_cast<Source>(i)).name == source) variant.bindings[name] = source;
    }
  }
  return variant;
}

CompiledProgram& cameraProgramOf(Gpu& gpu, const DrawList& list, const Draw& draw, ShaderCopy copy) {
  ShaderVariant variant = cameraVariantOf(list, draw);
  variant.copy = copy;
  return gpu.programs.find(shadersOf(draw.shading), variant, list.shaders);
}

CompiledProgram& coverageProgramOf(Gpu& gpu, const DrawList& list, const Draw& draw) {
  ShaderVariant variant = cameraVariantOf(list, draw);
  variant.techniques = variant.techniques & kPosing;
  variant.cutout = draw.alphaCutoff > 0;
  variant.premultiplied = false;
  return gpu.programs.find({shadersOf(draw.shading).vertex, "count.frag"}, variant, list.shaders);
}

ViewShading::InUse useCameraProgram(Gpu& gpu, CompiledProgram& compiled, const DrawList& list, const DrawView& view,
                                    const Draw& draw, int loopBudget) {
  gl::Program& program = compiled.program.value();
  program.use();
  const Instance& instance = list.instances[draw.instance];
  const Transforms transforms{.projection = view.projection,
                              .view = view.view * translation(instance.shaderOrigin),
                              .world = translation(-instance.shaderOrigin) * instance.worldFromObject};
  program.set("projection", transforms.projection);
  program.set("view", transforms.view);
  program.set("world", transforms.world);
  program.set("normalMatrix", instance.normalMatrix);
  program.set("wire", Vec2(wireHalfWidth(view.size), list.antialias ? 1 : 0));
  program.set("pointSize", pointSizeOf(instance.mesh(), view.size));
  program.set("pinhole_range", list.variableRange);
  program.set("pinhole_levelBias", list.probedRows > 0 ? std::log2(1.0 * view.size.y / list.probedRows) : 0.0);
  program.set("pinhole_budget", loopBudget);
  Gpu::setLights(program, list, draw);
  gpu.setMaterial(program, list, draw);
  if (compiled.source.edited) setBoundUniforms(gpu, compiled, list, draw, {list, view, draw, transforms});
  return {program, transforms};
}

std::vector<glsl::ShaderInput> shaderInputsOf(Gpu& gpu, const Frame& frame) {
  const Instance* picked = frame.picked();
  if (!frame.editedShaders || frame.instances.empty()) return {};
  const std::size_t instance = picked != nullptr ? picked - frame.instances.data() : 0;
  const std::vector<Draw> draws = drawsOf(frame, instance, frame.scene);
  if (draws.empty()) return {};
  CompiledProgram& compiled = cameraProgramOf(gpu, frame, draws.front());
  if (compiled.inputs.empty()) useCameraProgram(gpu, compiled, frame, cameraViewOf(frame), draws.front());
  return compiled.inputs;
}

}  // namespace pinhole
