#pragma once

#include "pipeline/blending.h"
#include "pipeline/frame.h"
#include "pipeline/lighting.h"
#include "pipeline/rasterizer.h"
#include "pipeline/sampling.h"

// Single points and pixels, recomputed on the CPU to explain what the GPU drew.

namespace pinhole {

struct PointTrace {
  Vec3 object{0};  ///< As the file states it.
  Vec3 world{0};
  Vec3 camera{0};
  Vec2 w{1};  ///< In world and in camera space, where only a typed matrix makes it other than 1.
  Vec4 clip{0};
  std::optional<Vec3> ndc;     ///< None where w = 0.
  std::optional<Vec3> window;  ///< In the frame's `windowSize`.
  Vec3 normal{0};              ///< In world space, by the instance's normal matrix; unit, or zero.
};

/// `point` is in the coordinates of the instance's file.
PointTrace tracePoint(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal);
PointTrace traceVertex(const Frame& frame, const Instance& instance, std::uint32_t vertex);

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
  std::array<PointTrace, 3> vertices;  ///< A line or a point repeats its last.
  Vec3 screenBarycentric{0};
  Vec3 position{0};
  Vec3 blendedNormal{0};  ///< Interpolated, before it is normalised again.
  Vec2 uv{0};
  std::optional<Sample> sample;
  ResolvedMaterial material;
  Vec3 tint{1};  ///< Texel times vertex colour.
  /// Where lighting is worked out: the fragment (Phong), the centroid (flat) or each vertex (Gouraud); none if unlit.
  std::vector<Lighting> lit;
  Vec3 ambient{0};  ///< The three terms at this pixel, the first two tinted.
  Vec3 diffuse{0};
  Vec3 specular{0};
  Vec4 color{0};  ///< What the fragment shader writes. Alpha 0 is a discard.
  /// Its shader uses a technique that the CPU has no copy of. `lit`, the terms and the colour's rgb then mean nothing.
  bool gpuOnly = false;
};

/// Something that reaches a pixel's colour: a fragment, or the background.
struct Layer {
  std::optional<std::size_t> fragment;  ///< An index into the trace's; none for the background.
  Shaded shaded;                        ///< Of the background, only the colour.
  double shadow = 1;                    ///< How much of it the planar shadow leaves.
  Vec3 share{1};                        ///< Its own blend factor, times what the layers over it let through.
  BlendStep blend;                      ///< How it entered the pixel.

  Vec3 contribution() const { return Vec3(shaded.color) * shadow * share; }
};

/// What one of a pixel's four samples ends up with.
struct PixelSample {
  std::optional<Fragment> front;
  Vec3 color{0};
};

/// The fragments and layers are those at the pixel's centre.
struct PixelTrace {
  glm::ivec2 pixel{0};
  Vec2 ndc{0};
  std::vector<Fragment> fragments;   ///< Nearest first.
  std::vector<Layer> layers;         ///< The one written last comes first. There is always one.
  std::optional<std::size_t> front;  ///< The fragment written last.
  Vec3 color{0};                     ///< What the layers blend to, or the mean of the samples.
  std::vector<PixelSample> samples;  ///< At kSampleOffsets, unless the list samples only the centre.
  std::size_t shadings = 0;          ///< How many runs of the fragment shader reach those samples.

  const Shaded& shaded() const { return layers.front().shaded; }
};

/// Runs the vertex and fragment shaders for a fragment of a draw, at a pixel of the frame's `windowSize`.
Shaded shade(const Frame& frame, const Draw& draw, const Mat4& clipFromObject, const Hit& hit, glm::ivec2 pixel);

/// Walks the frame's draw list for a pixel of its `windowSize`.
PixelTrace tracePixel(const Frame& frame, glm::ivec2 pixel);

/// The trace of the pixel that the scene probes, while `probe.show` is on.
inline const PixelTrace& probeOf(const Frame& frame) {
  return *frame.probe;
}

}  // namespace pinhole
