#include "pipeline/trace.h"

#include <algorithm>
#include <tuple>

#include "pipeline/clipping.h"

namespace pinhole {

namespace {

using Corners = std::array<Vec4, 3>;

/// Where each corner lies from the line of sight, scaled by its w, so that corners behind EYE need no special case.
std::array<Vec2, 3> offsetsOf(const Corners& corners, const Vec2& ndc) {
  return {Vec2(corners[0]) - ndc * corners[0].w, Vec2(corners[1]) - ndc * corners[1].w,
          Vec2(corners[2]) - ndc * corners[2].w};
}

/// The three edge functions. Divided by their sum they are the perspective-correct barycentrics.
Vec3 edgeFunctions(const Corners& corners, const Vec2& ndc) {
  const auto a = offsetsOf(corners, ndc);
  const auto area = [](const Vec2& p, const Vec2& q) { return p.x * q.y - p.y * q.x; };
  return {area(a[1], a[2]), area(a[2], a[0]), area(a[0], a[1])};
}

Vec3 summingToOne(const Vec3& weights) {
  const double sum = weights.x + weights.y + weights.z;
  return sum == 0 ? Vec3(1.0 / 3) : weights / sum;
}

template <class T>
T blend(const std::array<T, 3>& values, const Vec3& weights) {
  return values[0] * weights.x + values[1] * weights.y + values[2] * weights.z;
}

/// A position exactly on an edge counts if that is a left edge or a level bottom one.
bool covers(const Corners& corners, const Vec2& ndc, const Vec3& edges) {
  const double sum = edges.x + edges.y + edges.z;
  if (sum == 0) return false;
  const auto a = offsetsOf(corners, ndc);
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    const Vec2 inward = (a[j] * corners[k].w - a[k] * corners[j].w) * sum;
    const bool owned = inward.y > 0 || (inward.y == 0 && inward.x < 0);
    if (edges[i] * sum < 0 || (edges[i] == 0 && !owned)) return false;
  }
  return true;
}

void light(Shaded& shaded, const Frame& frame, const Instance& instance, const Hit& hit) {
  const double side = instance.twoSided && hit.counterClockwise == instance.frontIsCw ? -1 : 1;
  const auto add = [&](const Vec3& position, const Vec3& normal, double weight) {
    shaded.lit.push_back(lightAt(frame, shaded.paint, position, side * unitOr(normal, Vec3(0))));
    shaded.ambient += shaded.lit.back().ambient * shaded.tint * weight;
    shaded.diffuse += shaded.lit.back().diffuse * shaded.tint * weight;
    shaded.specular += shaded.lit.back().specular * weight;
  };
  const ShadingMode mode = frame.scene.shading.mode;
  if (mode == ShadingMode::phong) {
    add(shaded.position, shaded.blendedNormal, 1);
  } else if (mode == ShadingMode::gouraud) {
    for (int i = 0; i < 3; ++i) add(shaded.vertices[i].world, shaded.vertices[i].normal, hit.barycentric[i]);
  } else if (mode == ShadingMode::flat) {
    const Facet facet = instance.facet(hit.triangle);
    shaded.blendedNormal = unitOr(instance.normalMatrix * Vec3(facet.normal), Vec3(0));
    add(transformPoint(instance.worldFromObject, facet.centroid), shaded.blendedNormal, 1);
  } else {
    shaded.diffuse = shaded.paint.diffuse * shaded.tint;
  }
}

Shaded shade(const Frame& frame, const Instance& instance, const Hit& hit, const Vec2& ndc) {
  const Scene& scene = frame.scene;
  const Surface& surface = *instance.surface;
  const auto indices = instance.verticesOf(hit.triangle);
  const Corners corners = clipCornersOf(frame, instance, hit.triangle);
  const Vec3 w(corners[0].w, corners[1].w, corners[2].w);
  Shaded shaded{.screenBarycentric = summingToOne(hit.barycentric * w),
                .paint = withTerms(instance.materials[instance.mesh().materialOf(hit.triangle)], scene.shading)};
  std::array<Vec2, 3> uvs{};
  std::array<Vec3, 3> colors{};
  for (int i = 0; i < 3; ++i) {
    shaded.vertices[i] = traceVertex(frame, instance, indices[i]);
    shaded.position += shaded.vertices[i].world * hit.barycentric[i];
    shaded.blendedNormal += shaded.vertices[i].normal * hit.barycentric[i];
    uvs[i] =
        (surface.uvs.empty() ? Vec2(0) : Vec2(surface.uvs[indices[i]])) * shaded.paint.uvScale + shaded.paint.uvOffset;
    colors[i] = surface.colors.empty() ? Vec3(1) : Vec3(surface.colors[indices[i]]);
  }
  const auto weightsAt = [&](double dx, double dy) {
    return summingToOne(edgeFunctions(corners, ndc + Vec2(dx, dy) * 2.0 / Vec2(frame.resolution)));
  };
  const auto uvAt = [&](double dx, double dy) {
    const bool affine = scene.texture.interpolation == Interpolation::affine;
    return blend(uvs, affine ? summingToOne(weightsAt(dx, dy) * w) : weightsAt(dx, dy));
  };
  shaded.uv = uvAt(0, 0);
  shaded.tint = blend(colors, hit.barycentric);
  double alpha = shaded.paint.opacity;
  if (shaded.paint.texture) {
    // GPUs shade pixels in blocks of 2×2, and choose the mipmap level from the differences within a block.
    const Vec2 first = -glm::mod(glm::floor((ndc + 1.0) / 2.0 * Vec2(frame.resolution)), 2.0);
    const Vec2 start = uvAt(first.x, first.y);
    shaded.sample = sampleTexture(*shaded.paint.texture, scene.texture, shaded.uv, uvAt(first.x + 1, first.y) - start,
                                  uvAt(first.x, first.y + 1) - start);
    shaded.tint *= Vec3(shaded.sample->color);
    if (shaded.paint.cutout()) alpha *= shaded.sample->color.w < 0.5 ? 0 : 1;
    if (shaded.paint.texture->transparency == Transparency::blended) alpha *= shaded.sample->color.w;
  }
  light(shaded, frame, instance, hit);
  shaded.color = {glm::clamp(shaded.ambient + shaded.diffuse + shaded.specular, 0.0, 1.0), alpha};

  if (scene.shading.mode == ShadingMode::wireframe) {
    const Vec3 dx = weightsAt(0.5, 0) - weightsAt(-0.5, 0);
    const Vec3 dy = weightsAt(0, 0.5) - weightsAt(0, -0.5);
    bool onEdge = false;
    for (int i = 0; i < 3; ++i) {
      const bool close = hit.barycentric[i] < wireHalfWidth(frame) * std::hypot(dx[i], dy[i]);
      onEdge = onEdge || (close && (instance.oppositeEdges(hit.triangle) >> i & 1) != 0);
    }
    if (!onEdge) shaded.color.w = 0;
  } else if (scene.view.picture == Picture::normals) {
    shaded.color = {unitOr(shaded.blendedNormal, Vec3(0)) * 0.5 + 0.5, alpha};
  }
  return shaded;
}

/// How many layers of the planar shadow lie on a point of the ground: the triangles between it and the light.
int shadowsAt(const Frame& frame, const Vec3& point) {
  if (!frame.shadow || frame.camera.toViewer(point).y <= 0) return 0;
  const Vec3 toLight = Vec3(frame.shadow->light) - point * frame.shadow->light.w;
  // A parallel projection along the ray, in which z runs from 0 at the point to 1 at a point light.
  const Mat4 rayFromWorld = Mat4(glm::inverse(Mat3(Vec3(1, 0, 0), Vec3(0, 0, 1), toLight))) * translation(-point);
  int layers = 0;
  for (const Instance& instance : frame.instances) {
    if (instance.object == kGroundObject) continue;
    for (const Hit& hit : hitsOf(instance, rayFromWorld * instance.worldFromObject, Vec2(0))) {
      if (hit.clip.z >= 0 && (frame.shadow->light.w == 0 || hit.clip.z < 1)) ++layers;
    }
  }
  const bool masked = frame.scene.shadow.mask && frame.scene.depth.bits != DepthBits::fixed16;
  return masked ? std::min(layers, 1) : layers;
}

/// Every fragment on the pixel, in the order in which the renderer draws them.
std::vector<Fragment> fragmentsAt(const Frame& frame, const Vec2& ndc) {
  std::vector<Fragment> fragments;
  for (std::size_t i = 0; i < frame.instances.size(); ++i) {
    const Instance& instance = frame.instances[i];
    for (const Hit& hit : hitsOf(instance, frame.clipFromObject(instance), ndc)) {
      fragments.push_back({hit, i, (hit.clip.z / hit.clip.w + 1) / 2});
    }
  }
  const std::vector<std::size_t> blendOrder = frame.blendOrder();
  std::ranges::stable_sort(fragments, {}, [&](const Fragment& fragment) {
    const Instance& instance = frame.instances[fragment.instance];
    const std::uint32_t material = instance.mesh().materialOf(fragment.triangle);
    const bool blended = instance.materials[material].blended();
    const std::size_t place = std::ranges::find(blendOrder, fragment.instance) - blendOrder.begin();
    return std::tuple(blended, blended ? place : fragment.instance, material);
  });
  return fragments;
}

}  // namespace

std::string_view nameOf(Fate fate) {
  return std::array{"visible", "hidden", "culled", "clipped"}[static_cast<std::size_t>(fate)];
}

PointTrace tracePoint(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal) {
  PointTrace trace{.object = point, .world = transformPoint(instance.worldFromObject, point)};
  trace.camera = transformPoint(frame.camera.cameraFromWorld, trace.world);
  trace.clip = frame.camera.clipFromCamera * Vec4(trace.camera, 1);
  if (std::abs(trace.clip.w) > 1e-14 * glm::length(trace.camera)) {
    trace.ndc = Vec3(trace.clip) / trace.clip.w;
    trace.window = transformPoint(frame.windowFromNdc(), *trace.ndc);
  }
  trace.normal = unitOr(instance.normalMatrix * normal, Vec3(0));
  return trace;
}

PointTrace traceVertex(const Frame& frame, const Instance& instance, std::uint32_t vertex) {
  return tracePoint(frame, instance, instance.surface->positions[vertex], instance.surface->normals[vertex]);
}

std::vector<Hit> hitsOf(const Instance& instance, const Mat4& clipFromObject, const Vec2& ndc) {
  // The line of sight is where two planes meet. A triangle wholly on one side of either cannot touch it, and that test
  // is cheap enough to need no search tree.
  const Mat4 rows = glm::transpose(clipFromObject);
  const Vec4 across = rows[0] - rows[3] * ndc.x;
  const Vec4 along = rows[1] - rows[3] * ndc.y;
  const Mesh& mesh = instance.mesh();
  const double slack = 1e-12 * (glm::length(across) + glm::length(along)) * (1 + mesh.bounds.radius());
  const auto sidesOf = [&](const Vec3& p) {
    const double x = glm::dot(Vec3(across), p) + across.w;
    const double y = glm::dot(Vec3(along), p) + along.w;
    return static_cast<std::uint8_t>((x < -slack) | (x > slack) << 1 | (y < -slack) << 2 | (y > slack) << 3);
  };
  unsigned shared = 15;
  for (const Vec3& corner : mesh.bounds.corners()) shared &= sidesOf(corner);
  if (shared != 0) return {};

  std::vector<std::uint8_t> sides(mesh.positions.size());
  for (std::size_t i = 0; i < sides.size(); ++i) sides[i] = sidesOf(mesh.positions[i]);
  std::vector<Hit> hits;
  for (std::size_t t = 0; t < mesh.triangleCount(); ++t) {
    if ((sides[mesh.corners[3 * t]] & sides[mesh.corners[3 * t + 1]] & sides[mesh.corners[3 * t + 2]]) != 0) continue;
    Corners corners{};
    for (int i = 0; i < 3; ++i) corners[i] = clipFromObject * Vec4(mesh.positions[instance.positionsOf(t)[i]], 1);
    const Vec3 edges = edgeFunctions(corners, ndc);
    if (!covers(corners, ndc, edges)) continue;
    const Vec3 barycentric = summingToOne(edges);
    const Vec4 clip = blend(corners, barycentric);
    if (clip.w > 0) hits.push_back({t, barycentric, clip, orientationOf(corners) > 0});
  }
  return hits;
}

double wireHalfWidth(const Frame& frame) {
  return std::max(0.8, frame.resolution.y / 900.0);
}

PixelTrace tracePixel(const Frame& frame, glm::ivec2 pixel) {
  const Scene& scene = frame.scene;
  PixelTrace trace{.pixel = pixel, .ndc = (Vec2(pixel) + 0.5) * 2.0 / Vec2(frame.resolution) - 1.0};
  trace.color = scene.background;
  trace.fragments = fragmentsAt(frame, trace.ndc);
  std::vector<Fragment*> showing;
  double nearest = 1;
  for (Fragment& fragment : trace.fragments) {
    const Instance& instance = frame.instances[fragment.instance];
    const double stored = storedDepth(fragment.depth, scene.depth.bits);
    if (fragment.depth < 0 || fragment.depth > 1) {
      fragment.fate = Fate::clipped;
      fragment.reason = fragment.depth < 0 ? "before near" : "beyond far";
    } else if (instance.culls(fragment.counterClockwise)) {
      fragment.fate = Fate::culled;
      fragment.reason = instance.cull == CullFace::back ? "back face" : "front face";
    } else if (scene.depth.test && stored >= nearest) {
      fragment.reason = stored == nearest ? "same depth" : "failed the test";
    } else if (Shaded shaded = shade(frame, instance, fragment, trace.ndc); shaded.color.w == 0) {
      fragment.reason = "discarded";
    } else {
      if (!shaded.paint.blended()) {
        nearest = stored;
        for (Fragment* covered : showing)
          std::tie(covered->fate, covered->reason) = std::pair(Fate::hidden, "overwritten");
        showing.clear();
        trace.shadows = 0;
        trace.color = Vec3(shaded.color);
      } else {
        trace.color = glm::mix(trace.color, Vec3(shaded.color), shaded.color.w);
        fragment.reason = "blended";
      }
      fragment.fate = Fate::visible;
      showing.push_back(&fragment);
      trace.shaded = std::move(shaded);
    }
    // The shadow is drawn straight after the ground, also where that was culled or lies between a wireframe's lines.
    if (instance.object == kGroundObject && fragment.fate != Fate::clipped) {
      trace.shadows = shadowsAt(frame, frame.camera.pointAt(trace.ndc, frame.camera.distanceAt(fragment.depth)));
      trace.color *= std::pow(kShadowKeeps, trace.shadows);
    }
  }
  const auto identity = [](const Fragment& fragment) { return std::pair(fragment.instance, fragment.triangle); };
  const auto front = showing.empty() ? std::nullopt : std::optional(identity(*showing.back()));
  std::ranges::stable_sort(trace.fragments, {}, &Fragment::depth);
  if (front) trace.front = std::ranges::find(trace.fragments, *front, identity) - trace.fragments.begin();
  return trace;
}

const PixelTrace& probeOf(const Frame& frame) {
  if (!frame.probe) frame.probe = std::make_shared<const PixelTrace>(tracePixel(frame, frame.probedPixel()));
  return *frame.probe;
}

}  // namespace pinhole
