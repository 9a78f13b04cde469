#pragma once

#include <cstdint>
#include <initializer_list>

// What a draw does beyond the plain shading modes. Each is shader code alone: the CPU has no copy of it.

namespace pinhole {

enum class Technique {
  falloff,  ///< Attenuation and spotlights.
  blinn,
  shadowMap,
  filterDepths,  ///< The mistake of filtering a shadow map's depths.
  microfacets,
  emission,
  emissiveMap,
  specularMap,
  metallicRoughnessMap,
  occlusionMap,
  normalMap,
  heightMap,           ///< With `normalMap`: the normals come from heights.
  unflippedBitangent,  ///< The mistake of ignoring mirrored coordinates.
  reflection,          ///< Of the sky, over Phong shading.
  skyLight,            ///< On microfacets.
  srgb,
  lateDecoding,  ///< The mistake of decoding a colour texture after filtering it.
  morph,
  skinning,
  dualQuaternions,  ///< In the place of `skinning`.
};

class Techniques {
 public:
  constexpr Techniques() = default;
  constexpr Techniques(std::initializer_list<Technique> all) {
    for (const Technique technique : all) add(technique);
  }

  constexpr void add(Technique technique, bool used = true) {
    bits_ |= (used ? 1U : 0U) << static_cast<int>(technique);
  }
  constexpr bool has(Technique technique) const { return (bits_ >> static_cast<int>(technique) & 1U) != 0; }
  constexpr bool any() const { return bits_ != 0; }

  constexpr Techniques operator|(Techniques other) const { return withBits(bits_ | other.bits_); }
  constexpr Techniques operator&(Techniques other) const { return withBits(bits_ & other.bits_); }
  constexpr Techniques without(Techniques other) const { return withBits(bits_ & ~other.bits_); }

  auto operator<=>(const Techniques&) const = default;  // NOLINT(modernize-use-nullptr)

 private:
  static constexpr Techniques withBits(std::uint32_t bits) {
    Techniques all;
    all.bits_ = bits;
    return all;
  }

  std::uint32_t bits_ = 0;
};

/// Those that move vertices, and leave the colours to the shading mode.
constexpr Techniques kPosing{Technique::morph, Technique::skinning, Technique::dualQuaternions};
/// Those that need lights.glsl in the place of lighting.glsl.
constexpr Techniques kFullLighting{Technique::falloff, Technique::blinn, Technique::shadowMap};

}  // namespace pinhole
