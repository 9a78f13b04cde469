#include "render/gpu.h"

#include <algorithm>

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
void send(const Texture& texture) {
  GLint sent = 0;
  for (std::size_t level = 0; level <= texture.mipmaps.size(); ++level) {
    const Image& image = texture.level(level);
    if (std::max(image.width, image.height) > gl::largestTexture()) continue;
    glTexImage2D(GL_TEXTURE_2D, sent++, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
  }
}

}  // namespace

GpuMesh& Gpu::meshOf(const Instance& instance) {
  return meshes_.try_emplace(instance.surface, instance, traffic, rasterizer).first->second;
}

void Gpu::drawTriangles(const Pass& pass, const Draw& draw) {
  GpuMesh& mesh = meshOf(draw.instance);
  const auto lods = preparer != nullptr ? preparer->find(draw.instance.surface) : nullptr;
  const auto shortcut = drawStrategyOf(pass, draw, lods.get(), rasterizer);
  if (!shortcut) {
    mesh.draw(draw);
  } else if (shortcut->way != DrawStrategy::Way::unclustered) {
    mesh.draw(draw, *lods, *shortcut);
  } else {
    mesh.draw(draw, shortcut->culler);
  }
}

void Gpu::bindTexture(const std::shared_ptr<const Texture>& texture, const Texturing& settings) {
  constexpr std::array<std::array<GLint, 3>, 2> kFilters{
      {{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR},
       {GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR}}};
  constexpr std::array<GLint, 3> kWraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
  const auto& filters = kFilters[static_cast<std::size_t>(settings.filter)];
  const auto [copy, fresh] = textures_.try_emplace(texture);
  gl::bindTexture(copy->second, filters[static_cast<std::size_t>(settings.mipmap)], filters[0],
                  kWraps[static_cast<std::size_t>(settings.wrap)]);
  if (fresh) send(*texture);
}

void Gpu::sweep() {
  const auto gone = [](const auto& copy) { return copy.first.expired(); };
  std::erase_if(meshes_, gone);
  std::erase_if(textures_, gone);
}

void Gpu::setLighting(gl::Program& program, const Frame& frame, const ResolvedMaterial& paint) {
  std::array<glm::vec4, kMaxLights> positions{};
  std::array<glm::vec3, kMaxLights> diffuse{};
  std::array<glm::vec3, kMaxLights> specular{};
  const std::size_t count = std::min(frame.lights.size(), kMaxLights);
  for (std::size_t i = 0; i < count; ++i) {
    positions[i] = frame.lights[i].position;
    diffuse[i] = frame.lights[i].color * paint.diffuse;
    specular[i] = frame.lights[i].color * paint.specular;
  }
  program.set("lightPosition", std::span(positions).first(count));
  program.set("ambientProduct", frame.ambient * paint.ambient);
  program.set("diffuseProduct", std::span(diffuse).first(count));
  program.set("specularProduct", std::span(specular).first(count));
  program.set("shininess", paint.shininess);
  program.set("eye", frame.camera.parallel ? Vec4(frame.camera.againstProjection, 0) : Vec4(frame.camera.eye, 1));
}

void Gpu::setMaterial(gl::Program& program, const ResolvedMaterial& paint, const Texturing& settings) {
  program.set("kd", paint.diffuse);
  program.set("opacity", paint.opacity);
  program.set("uvTransform", Vec4(paint.uvScale, paint.uvOffset));
  if (paint.texture) bindTexture(paint.texture, settings);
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

void Gpu::draw(const Drawing& drawing, glm::ivec2 size, bool depthTested) {
  std::vector<StrokeVertex> vertices;
  for (const Fill& fill : drawing.fills) {
    for (const glm::vec3& corner : fill.corners) vertices.push_back({corner, {0, 0, 0, 1}, fill.color, 0});
  }
  for (const Stroke& stroke : drawing.strokes) addStroke(vertices, stroke);
  if (vertices.empty()) return;

  programs.use({"stroke.vert", "stroke.frag"}).set("size", Vec2(size));
  gl::apply({.depthTest = static_cast<GLenum>(depthTested ? GL_LEQUAL : GL_NONE),
             .depthWrite = false,
             .pullForward = true,
             .blend = gl::Blend::over});
  glBindVertexArray(strokeArray_.name());
  gl::upload<StrokeVertex>(GL_ARRAY_BUFFER, strokeBuffer_, vertices, GL_STREAM_DRAW);
  gl::attribute(0, 3, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, position));
  gl::attribute(1, 4, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, shape));
  gl::attribute(2, 4, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, color));
  gl::attribute(3, 1, GL_FLOAT, sizeof(StrokeVertex), offsetof(StrokeVertex, dash));
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
}

void Gpu::drawShadow(const Pass& pass, double smallestW, bool depthTest) {
  const Frame& frame = pass.frame;
  const Bounds& ground = frame.instances.front().bounds;
  gl::Program& program = programs.use({"shadow.vert", "shadow.frag"});
  program.set("shadow", frame.shadow->matrix);
  program.set("view", pass.view);
  program.set("projection", pass.projection);
  program.set("ground", Vec4(ground.center(), ground.size().x / 2));
  program.set("smallestW", smallestW);
  program.set("opacity", 1 - kShadowKeeps);
  const gl::State state{.depthTest = static_cast<GLenum>(depthTest ? GL_LEQUAL : GL_NONE),
                        .depthWrite = false,
                        .pullForward = frame.scene.shadow.offset,
                        .onlyOnce = frame.scene.shadow.mask,
                        .blend = gl::Blend::over};
  gl::apply(state);
  Pass flattening = pass;
  flattening.view *= frame.shadow->matrix;
  for (const Instance& instance : frame.instances) {  // One outside the frustum may still cast a shadow into it.
    if (instance.object == kGroundObject) continue;
    program.set("world", instance.worldFromObject);
    drawTriangles(flattening, {instance, instance.worldFromObject, state, kNoIndex, false, true});
  }
}

Switches switchesOf(const Frame& frame, const Instance& instance, const ResolvedMaterial& paint) {
  return {.lights = static_cast<int>(frame.lights.size()),
          .distant = std::ranges::all_of(frame.lights, [](const PlacedLight& light) { return light.position.w == 0; }),
          .textured = paint.texture != nullptr,
          .cutout = paint.cutout(),
          .affine = paint.texture && frame.scene.texture.interpolation == Interpolation::affine,
          .colored = !instance.surface->colors.empty(),
          .twoSided = instance.twoSided};
}

ResolvedMaterial linePaintOf(const Instance& instance) {
  return {.diffuse = instance.materials.front().diffuse};
}

}  // namespace pinhole
