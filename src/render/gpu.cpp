#include "render/gpu.h"

#include <algorithm>

#include "pipeline/techniques.h"
#include "render/technique_uniforms.h"

namespace pinhole {

namespace {

struct StrokeVertex {
  glm::vec3 position;
  glm::vec4 shape;
  glm::vec4 color;
  float dash;
};

void addStroke(std::vector<StrokeVertex>& vertices, const Stroke& stroke) {
  const glm::vec2 along(stroke.to - stroke.from);
  const float length = glm::length(along);
  const glm::vec3 x(length > 1e-4F ? along / length : glm::vec2(1, 0), 0);
  const glm::vec3 y(-x.y, x.x, 0);
  const float radius = stroke.width / 2;
  const float reach = radius + 1;  // Room for the soft rim.
  for (const glm::vec2 side : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
    const bool atEnd = side.x > 0;
    vertices.push_back({(atEnd ? stroke.to : stroke.from) + (x * side.x + y * side.y) * reach,
                        {atEnd ? length + reach : -reach, side.y * reach, length, radius},
                        stroke.color,
                        stroke.dash > 0 ? 1 / stroke.dash : 0});
  }
}

/// Leaves out the levels that are too large for the GPU.
void send(const Texture& texture, bool srgb) {
  GLint sent = 0;
  for (std::size_t level = 0; level <= texture.mipmaps.size(); ++level) {
    const Image& image = texture.level(level);
    if (std::max(image.width, image.height) > gl::largestTexture()) continue;
    glTexImage2D(GL_TEXTURE_2D, sent++, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.rgba.data());
    if (srgb)
      return glGenerateMipmap(GL_TEXTURE_2D);  // It averages light, where the texture's own levels average codes.
  }
}

std::optional<gl::Blend> glBlendOf(const Blending& blending) {
  constexpr std::array<GLenum, 15> kFactors{GL_ZERO,
                                            GL_ONE,
                                            GL_SRC_COLOR,
                                            GL_ONE_MINUS_SRC_COLOR,
                                            GL_DST_COLOR,
                                            GL_ONE_MINUS_DST_COLOR,
                                            GL_SRC_ALPHA,
                                            GL_ONE_MINUS_SRC_ALPHA,
                                            GL_DST_ALPHA,
                                            GL_ONE_MINUS_DST_ALPHA,
                                            GL_CONSTANT_COLOR,
                                            GL_ONE_MINUS_CONSTANT_COLOR,
                                            GL_CONSTANT_ALPHA,
                                            GL_ONE_MINUS_CONSTANT_ALPHA,
                                            GL_SRC_ALPHA_SATURATE};
  if (blending == Blending::off) return std::nullopt;
  const glm::vec4& constant = blending.constant;
  return gl::Blend{.source = kFactors[static_cast<std::size_t>(blending.source)],
                   .destination = kFactors[static_cast<std::size_t>(blending.destination)],
                   .constant = {constant.x, constant.y, constant.z, constant.w}};
}

}  // namespace

GpuMesh& Gpu::meshOf(const Instance& instance) {
  return meshes_.try_emplace(instance.surface, instance, traffic, selector.rasterizer).first->second;
}

void Gpu::draw(const DrawList& list, const DrawView& view, const Draw& draw, const Transforms& transforms) {
  const Instance& instance = list.instances[draw.instance];
  GpuMesh& mesh = meshOf(instance);
  gl::apply(glStateOf(draw.state));
  if (draw.primitive == Primitive::triangle && !view.timed) {
    const MaterialOrder& order = mesh.orderOf(Primitive::triangle);
    const TriangleQuery query{.list = list,
                              .draw = draw,
                              .projection = transforms.projection,
                              .view = transforms.view,
                              .world = transforms.world,
                              .size = view.size,
                              .scissor = view.scissor,
                              .multisampled = view.multisampled,
                              .simplify = view.simplify,
                              .places = order.placesOf(draw.materialIndex),
                              .order = order.elements};
    if (selector.select(query, [&](const TriangleBatch& batch) { mesh.draw(instance, draw, batch); })) return;
  }
  mesh.draw(instance, draw);
}

GLuint Gpu::bindMap(const TextureMap& map, const DrawList& list, bool isColor) {
  const Decoding decode = list.shading.decode;
  return bind(map, list.texturing,
              list.shading.srgb && (decode == Decoding::everything || (isColor && decode == Decoding::colors)));
}

GLuint Gpu::bind(const TextureMap& map, const Texturing& settings, bool srgb) {
  constexpr std::array<std::array<GLint, 3>, 2> kFilters{
      {{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
       {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR}}};
  constexpr std::array<GLint, 3> kWraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
  const Sampler sampler = samplerOf(map.sampler, settings);
  const auto index = [](auto choice) { return static_cast<std::size_t>(choice); };
  const auto [copy, fresh] = textures_[index(srgb)].try_emplace(map.texture);
  gl::bindTexture(copy->second, kFilters[index(sampler.minify)][index(sampler.mipmap)],
                  kFilters[index(sampler.magnify)][0], kWraps[index(sampler.wrapU)]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWraps[index(sampler.wrapV)]);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, static_cast<float>(settings.level.value_or(-1000)));
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, static_cast<float>(settings.level.value_or(1000)));
  if (fresh) send(*map.texture, srgb);
  return copy->second.name();
}

void Gpu::sweep() {
  const auto gone = [](const auto& copy) { return copy.first.expired(); };
  std::erase_if(meshes_, gone);
  for (auto& copies : textures_) std::erase_if(copies, gone);
  shadowMaps.sweep();
}

void Gpu::setLights(gl::Program& program, const DrawList& list, const Draw& draw) {
  const Vec4 origin(list.instances[draw.instance].shaderOrigin, 0);
  const ResolvedMaterial& material = draw.material;
  std::array<glm::vec4, kMaxLights> positions{};
  std::array<glm::vec3, kMaxLights> colors{};
  std::array<glm::vec3, kMaxLights> diffuse{};
  std::array<glm::vec3, kMaxLights> specular{};
  const std::size_t count = std::min(list.lights.size(), kMaxLights);
  for (std::size_t i = 0; i < count; ++i) {
    const PlacedLight& light = list.lights[i];
    positions[i] = light.position - origin * light.position.w;
    colors[i] = light.color;
    diffuse[i] = light.color * material.diffuse;
    specular[i] = light.color * material.specular;
  }
  const ResolvedCamera& camera = list.camera;
  program.set("eye", camera.parallel ? Vec4(camera.againstProjection, 0) : Vec4(camera.eye, 1) - origin);
  program.set("ambientLight", list.ambient);
  program.set("lightPosition", std::span(positions).first(count));
  program.set("lightColor", std::span(colors).first(count));
  // Light times material, for shaders written in the manner of Angel and Shreiner's textbook.
  program.set("ambientProduct", list.ambient * material.ambient);
  program.set("diffuseProduct", std::span(diffuse).first(count));
  program.set("specularProduct", std::span(specular).first(count));
}

void Gpu::setMaterial(gl::Program& program, const DrawList& list, const Draw& draw) {
  setTechniqueUniforms(*this, program, list, draw);
  if (const Instance& instance = list.instances[draw.instance]; instance.pose) {
    meshOf(instance).usePose(program, instance);
    program.set("pinhole_facets", draw.unsharedVertices ? 1 : 0);
  }
  const ResolvedMaterial& material = draw.material;
  program.set("ka", material.ambient);
  program.set("kd", material.diffuse);
  program.set("ks", material.specular);
  program.set("shininess", material.shininess);
  program.set("opacity", material.opacity);
  program.set("uvTransform", Vec4(material.uvScale, material.uvOffset));
  if (material.uvRotation != 0) program.set("pinhole_uvMatrix", material.colorMap().uvMatrix());
  if (!material.texture) return;
  program.set("pinhole_alphaCutoff", draw.alphaCutoff);
  bindMap(material.colorMap(), list, true);
}

void Gpu::drawQuad(gl::Program& program, const std::array<glm::vec4, 4>& corners, const Vec4& uvRange) {
  program.set("corners", corners);
  program.set("uvRange", uvRange);
  glBindVertexArray(noAttributes_.name());
  glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

void Gpu::fillViewport(gl::Program& program, const Vec4& uvRange) {
  drawQuad(program, {{{-1, -1, 0, 1}, {1, -1, 0, 1}, {1, 1, 0, 1}, {-1, 1, 0, 1}}}, uvRange);
}

void Gpu::drawMarks(const Drawing& drawing, glm::ivec2 size, bool depthTested) {
  std::vector<StrokeVertex> vertices;
  for (const Fill& fill : drawing.fills) {
    for (const glm::vec3& corner : fill.corners) vertices.push_back({corner, {0, 0, 0, 1}, fill.color, 0});
  }
  for (const Stroke& stroke : drawing.strokes) addStroke(vertices, stroke);
  if (vertices.empty()) return;

  programs.use({"stroke.vert", "stroke.frag"}).set("size", Vec2(size));
  gl::apply({.depthTest = static_cast<GLenum>(depthTested ? GL_LEQUAL : GL_NONE),
             .depthWrite = false,
             .polygonOffset = true,
             .blend = gl::Blend::over});
  glBindVertexArray(strokeArray_.name());
  gl::upload<StrokeVertex>(GL_ARRAY_BUFFER, strokeBuffer_, vertices, GL_STREAM_DRAW);
  gl::attribute(0, 3, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, position));
  gl::attribute(1, 4, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, shape));
  gl::attribute(2, 4, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, color));
  gl::attribute(3, 1, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, dash));
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
}

gl::State glStateOf(const DrawState& state) {
  constexpr std::array<GLenum, 4> kTests{GL_NONE, GL_LESS, GL_LEQUAL, GL_GREATER};
  const GLenum cull = state.cull == CullFace::back ? GL_BACK : state.cull == CullFace::front ? GL_FRONT : GL_NONE;
  return {.cull = cull,
          .frontFace = static_cast<GLenum>(state.frontIsCw ? GL_CW : GL_CCW),
          .depthTest = kTests[static_cast<std::size_t>(state.depthTest)],
          .depthWrite = state.depthWrite,
          .polygonOffset = state.polygonOffset,
          .oncePerPixel = state.oncePerPixel,
          .blend = glBlendOf(state.blending)};
}

bool drawsMatte(const DrawList& list, const DrawView& view, const Draw& draw) {
  return view.reducedQuality && draw.shading == ShadingMode::phong && draw.material.specular == Vec3(0) &&
         !techniquesOf(list, draw).has(Technique::specularMap);
}

ShaderVariant variantOf(const DrawList& list, const Draw& draw) {
  const Instance& instance = list.instances[draw.instance];
  const ResolvedMaterial& material = draw.material;
  const Techniques techniques = techniquesOf(list, draw);
  return {.lights = static_cast<int>(list.lights.size()),
          .distant = std::ranges::all_of(list.lights, [](const PlacedLight& light) { return light.position.w == 0; }),
          .opaque = material.opacity == 1,
          .textured = material.texture != nullptr,
          .cutout = material.cutout(),
          .alphaMap = material.hasAlphaMap(),
          .affine = material.texture && list.texturing.interpolation == Interpolation::affine,
          .colored = !instance.surface->colors.empty() && draw.materialIndex != kNoIndex,
          .twoSided = material.twoSided.value_or(instance.twoSided),
          .zeroShininess = material.shininess == 0 && !techniques.has(Technique::microfacets),
          .premultiplied = draw.premultiplied,
          .turnedUv = material.uvRotation != 0,
          .techniques = techniques,
          .shadowRadius = techniques.has(Technique::shadowMap) ? list.shadowMap.value().radius : 0,
          .statedLevel = list.probedRows > 0};
}

}  // namespace pinhole
