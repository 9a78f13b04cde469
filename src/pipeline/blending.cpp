#include "pipeline/blending.h"

#include "scene/value.h"

namespace pinhole {

namespace {

using enum BlendFactor;

Vec3 valueOf(BlendFactor factor, const Vec4& source, const Vec4& destination, const Vec4& constant) {
  switch (factor) {
    case zero: return Vec3(0);
    case one: return Vec3(1);
    case srcColor: return source;
    case oneMinusSrcColor: return 1.0 - source;
    case dstColor: return destination;
    case oneMinusDstColor: return 1.0 - destination;
    case srcAlpha: return Vec3(source.w);
    case oneMinusSrcAlpha: return Vec3(1 - source.w);
    case dstAlpha: return Vec3(destination.w);
    case oneMinusDstAlpha: return Vec3(1 - destination.w);
    case constantColor: return constant;
    case oneMinusConstantColor: return 1.0 - constant;
    case constantAlpha: return Vec3(constant.w);
    case oneMinusConstantAlpha: return Vec3(1 - constant.w);
    case srcAlphaSaturate: break;
  }
  return Vec3(std::min(source.w, 1 - destination.w));
}

}  // namespace

bool BlendStep::replaces() const {
  const auto readsDestination = [](BlendFactor factor) { return factor == dstColor || factor == oneMinusDstColor; };
  return destinationFactor == Vec3(0) && !readsDestination(blending.source) && !readsDestination(blending.destination);
}

BlendStep blend(const Blending& blending, const Vec4& source, const Vec3& destination) {
  const auto value = [&](BlendFactor factor) { return valueOf(factor, source, {destination, 1}, blending.constant); };
  return {.blending = blending,
          .source = source,
          .sourceFactor = value(blending.source),
          .destination = destination,
          .destinationFactor = value(blending.destination)};
}

Blending blendingOf(const Blend& settings) {
  const auto has = [&](BlendFactor factor) { return settings.source == factor || settings.destination == factor; };
  const bool color = has(constantColor) || has(oneMinusConstantColor);
  const bool alpha = has(constantAlpha) || has(oneMinusConstantAlpha);
  if (color && alpha) {
    throw BadValue("blend.destination: WebGL cannot pair a factor of the constant's colour with one of its alpha");
  }
  return {settings.source, settings.destination, color || alpha ? settings.constant : Vec4(0)};
}

}  // namespace pinhole
