#pragma once

#include "pipeline/lighting.h"
#include "pipeline/sampling.h"

// Single points and pixels, recomputed on the CPU to explain what the GPU drew.

namespace pinhole {

struct PointTrace {
  Vec3 object{0};
  Vec3 world{0};
  Vec3 camera{0};
  Vec4 clip{0};
  std::optional<Vec3> ndc;     ///< None where w = 0.
  std::optional<Vec3> window;  ///< In the picture's own pixels.
  Vec3 normal{0};              ///< In world space, by the instance's normal matrix; unit, or zero.
};

PointTrace tracePoint(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal);
PointTrace traceVertex(const Frame& frame, const Instance& instance, std::uint32_t vertex);

/// Where a line of sight meets a triangle.
struct Hit {
  std::size_t triangle = 0;
  Vec3 barycentric{0};  ///< Perspective-correct.
  Vec4 clip{0};
  bool counterClockwise = true;
};

/// The triangles that the line of sight through an NDC position meets where w > 0, in mesh order. A position on an edge
/// belongs to one of its two triangles.
std::vector<Hit> hitsOf(const Instance& instance, const Mat4& clipFromObject, const Vec2& ndc);

enum class Fate { visible, hidden, culled, clipped };

std::string_view nameOf(Fate fate);

struct Fragment : Hit {
  std::size_t instance = 0;
  double depth = 0;  ///< Window z.
  Fate fate = Fate::hidden;
  std::string_view reason;  ///< A few words on that fate.
};

/// How a fragment got its colour.
struct Shaded {
  std::array<PointTrace, 3> vertices;
  Vec3 screenBarycentric{0};
  Vec3 position{0};
  Vec3 blendedNormal{0};  ///< Interpolated, before it is normalised again.
  Vec2 uv{0};
  std::optional<Sample> sample;
  ResolvedMaterial paint;
  Vec3 tint{1};  ///< Texel times vertex colour.
  /// Where lighting is worked out: the fragment (Phong), the centroid (flat) or each vertex (Gouraud); none if unlit.
  std::vector<Lighting> lit;
  Vec3 ambient{0};  ///< The three terms at this pixel, the first two tinted.
  Vec3 diffuse{0};
  Vec3 specular{0};
  Vec4 color{0};  ///< What the fragment shader writes. Alpha 0 is a discard.
};

struct PixelTrace {
  glm::ivec2 pixel{0};
  Vec2 ndc{0};
  std::vector<Fragment> fragments;   ///< Nearest first.
  std::optional<std::size_t> front;  ///< The fragment written last.
  Shaded shaded;                     ///< Of that one.
  int shadows = 0;                   ///< How many times the planar shadow darkened the pixel.
  Vec3 color{0};
};

/// Half the width of a wireframe's lines, in the picture's own pixels.
double wireHalfWidth(const Frame& frame);

/// Runs rasterizer, fragment shader and output merger for one of the picture's own pixels.
PixelTrace tracePixel(const Frame& frame, glm::ivec2 pixel);

/// The trace of the pixel that the scene probes.
const PixelTrace& probeOf(const Frame& frame);

}  // namespace pinhole
