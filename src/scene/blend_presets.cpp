#include "scene/blend_presets.h"

#include <array>

namespace pinhole {

BlendPreset blendPresetOf(const Blend& blend) {
  using enum BlendPreset;
  for (const BlendPreset preset : {over, premultiplied, additive, multiplying}) {
    Blend stated = blend;
    setBlendPreset(stated, preset);
    if (stated == blend) return preset;
  }
  return custom;
}

void setBlendPreset(Blend& blend, BlendPreset preset) {
  using enum BlendFactor;
  constexpr std::array<std::array<BlendFactor, 2>, 4> kFactors{
      {{srcAlpha, oneMinusSrcAlpha}, {one, oneMinusSrcAlpha}, {srcAlpha, one}, {dstColor, zero}}};
  if (preset == BlendPreset::custom) return;
  const auto& factors = kFactors[static_cast<std::size_t>(preset) - 1];
  blend.source = factors[0];
  blend.destination = factors[1];
  blend.premultiply = preset == BlendPreset::premultiplied;
}

}  // namespace pinhole
