// The CPU's copy of the vertex and fragment shaders.

#include "pipeline/techniques.h"
#include "pipeline/trace.h"

namespace pinhole {

namespace {

void addLighting(Shaded& shaded, const Frame& frame, const Draw& draw, const Hit& hit) {
  const Instance& instance = frame.instances[draw.instance];
  const double side =
      draw.material.twoSided.value_or(instance.twoSided) && hit.counterClockwise == draw.state.frontIsCw ? -1 : 1;
  const auto add = [&](const Vec3& position, const Vec3& normal, double weight) {
    shaded.lit.push_back(lightAt(frame, draw.material, position, side * unitOr(normal, Vec3(0))));
    shaded.ambient += shaded.lit.back().ambient * shaded.tint * weight;
    shaded.diffuse += shaded.lit.back().diffuse * shaded.tint * weight;
    shaded.specular += shaded.lit.back().specular * weight;
  };
  if (draw.shading == ShadingMode::phong || draw.shading == ShadingMode::pbr) {
    add(shaded.position, shaded.blendedNormal, 1);
  } else if (draw.shading == ShadingMode::gouraud) {
    for (int i = 0; i < 3; ++i) add(shaded.vertices[i].world, shaded.vertices[i].normal, hit.barycentric[i]);
  } else if (draw.shading == ShadingMode::flat) {
    const Facet facet = instance.facet(hit.element);
    shaded.blendedNormal = unitOr(instance.normalMatrix * Vec3(facet.normal), Vec3(0));
    add(transformPoint(instance.worldFromObject, facet.centroid), shaded.blendedNormal, 1);
  } else {
    shaded.diffuse = draw.material.diffuse * shaded.tint;
  }
}

/// A triangle's weights at any place on the screen, in pixels.
struct ScreenTriangle {
  std::array<Vec4, 3> clipCorners;
  Vec2 size;

  Vec3 weightsAt(const Vec2& place) const { return barycentricAt(clipCorners, place * 2.0 / size - 1.0); }
};

void addTexture(Shaded& shaded, const Texturing& settings, const ScreenTriangle& triangle,
                const std::array<Vec2, 3>& uvs, glm::ivec2 pixel) {
  const bool affine = shaded.material.texture && settings.interpolation == Interpolation::affine;
  const auto uvAt = [&](glm::ivec2 at) {
    const Vec3 weights = triangle.weightsAt(Vec2(at) + 0.5);
    return interpolate(uvs, affine ? screenBarycentricOf(triangle.clipCorners, weights) : weights);
  };
  shaded.uv = uvAt(pixel);
  if (!shaded.material.texture) return;
  // GPUs shade pixels in blocks of 2×2, and choose the mipmap level from the differences within a block.
  const glm::ivec2 block = pixel / 2 * 2;
  const Vec2 start = uvAt(block);
  shaded.sample =
      sampleTexture(*shaded.material.texture, samplerOf(shaded.material.sampler, settings), settings.level, shaded.uv,
                    uvAt(block + glm::ivec2(1, 0)) - start, uvAt(block + glm::ivec2(0, 1)) - start);
  shaded.tint *= Vec3(shaded.sample->color);
}

/// Whether a pixel lies on a wireframe's line along one of the `edges`, as `Instance::oppositeEdges` gives them.
bool isOnWire(const ScreenTriangle& triangle, unsigned edges, glm::ivec2 pixel) {
  const Vec2 centre = Vec2(pixel) + 0.5;
  const Vec3 weights = triangle.weightsAt(centre);
  const Vec3 dx = triangle.weightsAt(centre + Vec2(0.5, 0)) - triangle.weightsAt(centre - Vec2(0.5, 0));
  const Vec3 dy = triangle.weightsAt(centre + Vec2(0, 0.5)) - triangle.weightsAt(centre - Vec2(0, 0.5));
  for (int i = 0; i < 3; ++i) {
    if ((edges >> i & 1) != 0 && weights[i] < wireHalfWidth(triangle.size) * std::hypot(dx[i], dy[i])) return true;
  }
  return false;
}

}  // namespace

PointTrace tracePoint(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal) {
  const Vec4 world = instance.worldFromObject * Vec4(point - instance.origin, 1);
  const Vec4 camera = frame.camera.cameraFromWorld * world;
  PointTrace trace{.object = point,
                   .world = world,
                   .camera = camera,
                   .w = {world.w, camera.w},
                   .clip = frame.camera.clipFromCamera * camera};
  if (std::abs(trace.clip.w) > 1e-14 * glm::length(trace.camera)) {
    trace.ndc = Vec3(trace.clip) / trace.clip.w;
    trace.window = transformPoint(frame.windowFromNdc(), *trace.ndc);
  }
  trace.normal = unitOr(instance.normalMatrix * normal, Vec3(0));
  return trace;
}

PointTrace traceVertex(const Frame& frame, const Instance& instance, std::uint32_t vertex) {
  const PosedVertex posed = instance.posed(vertex);
  return tracePoint(frame, instance, posed.position + instance.origin, posed.normal);
}

Shaded shade(const Frame& frame, const Draw& draw, const Mat4& clipFromObject, const Hit& hit, glm::ivec2 pixel) {
  const Instance& instance = frame.instances[draw.instance];
  const Surface& surface = *instance.surface;
  const ResolvedMaterial& material = draw.material;
  const auto indices = instance.verticesOf(hit.element, hit.primitive);
  Shaded shaded{.material = material, .gpuOnly = techniquesOf(frame, draw).without(kPosing).any()};
  const Mat3 uvMatrix = material.colorMap().uvMatrix();
  ScreenTriangle triangle{.size = frame.windowSize};
  std::array<Vec2, 3> uvs{};
  std::array<Vec3, 3> colors{};
  for (int i = 0; i < 3; ++i) {
    triangle.clipCorners[i] = clipFromObject * Vec4(instance.placeOf(indices[i]), 1);
    shaded.vertices[i] = traceVertex(frame, instance, indices[i]);
    shaded.position += shaded.vertices[i].world * hit.barycentric[i];
    shaded.blendedNormal += shaded.vertices[i].normal * hit.barycentric[i];
    uvs[i] = uvMatrix * Vec3(surface.uvs.empty() ? Vec2(0) : Vec2(surface.uvs[indices[i]]), 1);
    colors[i] = surface.colors.empty() ? Vec3(1) : Vec3(surface.colors[indices[i]]);
  }
  shaded.screenBarycentric = screenBarycentricOf(triangle.clipCorners, hit.barycentric);
  shaded.tint = interpolate(colors, hit.barycentric);
  if (hit.primitive == Primitive::triangle) addTexture(shaded, frame.texturing, triangle, uvs, pixel);
  addLighting(shaded, frame, draw, hit);

  shaded.color = {glm::clamp(shaded.ambient + shaded.diffuse + shaded.specular, 0.0, 1.0), material.opacity};
  if (shaded.sample && material.hasAlphaMap()) shaded.color.w *= shaded.sample->color.w;
  if (shaded.sample && shaded.sample->color.w < draw.alphaCutoff) shaded.color.w = 0;
  if (draw.shading == ShadingMode::wireframe) {
    if (!isOnWire(triangle, instance.oppositeEdges(hit.element), pixel)) shaded.color.w = 0;
  } else if (frame.picture == Picture::normals && hit.primitive == Primitive::triangle) {
    shaded.color = {unitOr(shaded.blendedNormal, Vec3(0)) * 0.5 + 0.5, shaded.color.w};
  }
  return shaded;
}

}  // namespace pinhole
