#pragma once

#include "overlay/overlay.h"

// The parts from which overlayOf() builds a view's overlay. Each adds nothing unless the scene asks for it.

namespace pinhole {

/// What a part draws with. Both pens take world coordinates.
struct Canvas {
  const Frame& frame;
  const Scene& scene;
  const Palette& palette;
  Pen tested;
  Pen top;
  Overlay& overlay;
  const Hold& hold;
  double morph = 1;

  /// How long to draw a unit vector.
  double unit = 1;
};

/// The length of the lighting's unit vectors, and of a shader's, in the canvas's `unit`.
constexpr double kUnitArrow = 1.7;

/// A pen that draws on an observer's view in world coordinates.
Pen worldPen(Drawing& drawing, const View& view, double scale, bool depthTested = false);

// In the observer only.
void markSpace(const Canvas& canvas, const View& view, const ViewStyle& look);
void markCamera(const Canvas& canvas, const Viewpoint& viewpoint);
void markLights(const Canvas& canvas, const Viewpoint& viewpoint);
void markLightVolumes(const Canvas& canvas);
void markGpuVectors(const Canvas& canvas, const Measurements& measured);
void markStudies(const Canvas& canvas);
void markProbeRay(const Canvas& canvas);
void markVariableArrow(const Canvas& canvas, const Measurements& measured);

// In both.
void markObjects(const Canvas& canvas, bool outside);

// In the camera's view only.
void markVanishingPoints(const Canvas& canvas);
void addVariableLegend(const Frame& frame, Overlay& overlay);
/// `pen` takes the picture's own pixels.
void markPixels(const Canvas& canvas, const Pen& pen, const Measurements& measured);

void markTexturePane(const View& view, const ViewStyle& look, Overlay& overlay);

/// Where the observer draws things that have no place of their own.
Vec3 upTipOf(const Frame& frame, const Viewpoint& viewpoint);
Vec3 lightMarkerOf(const Frame& frame, const Viewpoint& viewpoint, std::size_t light);
double unitOf(const Frame& frame, const Viewpoint& viewpoint);

/// The angle in degrees between the normal that the shader gets and the transformed surface; 90 is right.
double angleToSurface(const Instance& instance, const Vec3& normal);

/// The frame in which an object's rotation is stated, at the object's origin.
Mat4 pivotOf(const Instance& instance);

/// The picked object's rotation as its axis and, in w, its angle.
Vec4 pickedTurnOf(const Scene& scene);

/// `(1, 2.5, 0)`
template <int N>
std::string tupleOf(const glm::vec<N, double>& vector);

}  // namespace pinhole
