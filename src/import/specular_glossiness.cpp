#include "import/specular_glossiness.h"

#include <algorithm>

#include "geometry/parallel.h"
#include "geometry/srgb.h"

namespace pinhole {
namespace {

constexpr double kDielectric = 0.04;  ///< What a surface that is no metal reflects head-on.

double brightnessOf(const Vec3& color) {
  return std::sqrt(glm::dot(color * color, Vec3(0.299, 0.587, 0.114)));
}

/// The base colour c and metalness m, as (c, m), that best give specular = mix(0.04, c, m) and the same diffuse light:
/// diffuse·(1 − specular) = c·(1 − 0.04)·(1 − m). Without c, that is a quadratic in m.
Vec4 baseAndMetallic(const Vec3& diffuse, const Vec3& specular) {
  const Vec3 scattered = diffuse * (1 - std::max({specular.x, specular.y, specular.z})) / (1 - kDielectric);
  const double shine = brightnessOf(specular);
  if (shine <= kDielectric) return {diffuse, 0};
  const double b = brightnessOf(scattered) + shine - 2 * kDielectric;
  const double root = (std::sqrt(b * b + 4 * kDielectric * (shine - kDielectric)) - b) / (2 * kDielectric);
  const double metallic = std::clamp(root, 1e-6, 1 - 1e-6);
  const Vec3 base =
      glm::mix(scattered / (1 - metallic), (specular - kDielectric * (1 - metallic)) / metallic, metallic * metallic);
  return {glm::clamp(base, 0.0, 1.0), metallic};
}

/// sRGB, by tables.
struct Srgb {
  static constexpr int kSteps = 8191;
  std::array<double, 256> linear{};
  std::array<std::uint8_t, kSteps + 1> encoded{};

  Srgb() {
    for (int i = 0; i < 256; ++i) linear[i] = i <= 10 ? i / 255.0 / 12.92 : std::pow((i / 255.0 + 0.055) / 1.055, 2.4);
    for (int i = 0; i <= kSteps; ++i) {
      encoded[i] = static_cast<std::uint8_t>(std::lround(255 * encodeSrgb(Vec3(1.0 * i / kSteps)).x));
    }
  }
  Vec3 decode(const std::uint8_t* texel) const { return {linear[texel[0]], linear[texel[1]], linear[texel[2]]}; }
};

std::pair<TexturePointer, TexturePointer> convertTexels(const FileMaterial& material, const Vec4& factors) {
  const Srgb srgb;
  Texture white;
  white.image = {1, 1, std::vector<std::uint8_t>(4, 255)};
  const Texture& diffuse = material.diffuseMap.texture ? *material.diffuseMap.texture : white;
  const Texture& specular = *material.specularMap.texture;
  const glm::ivec2 size(std::max(diffuse.image.width, specular.image.width),
                        std::max(diffuse.image.height, specular.image.height));
  const Vec3 tint = material.diffuse.value_or(Vec3(1));
  Image base = blankImage(glm::min(size, 8192));
  Image metal = base;
  const auto convertRows = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin * base.width; i < end * base.width; ++i) {
      const auto texelOf = [&](const Texture& texture) {
        return nearestTexel(texture.image, static_cast<int>(i % base.width), static_cast<int>(i / base.width),
                            {base.width, base.height});
      };
      const std::uint8_t* color = texelOf(diffuse);
      const std::uint8_t* shine = texelOf(specular);
      const Vec4 solved = baseAndMetallic(srgb.decode(color) * tint, srgb.decode(shine) * Vec3(factors));
      for (int k = 0; k < 3; ++k) base.rgba[4 * i + k] = srgb.encoded[std::lround(solved[k] * Srgb::kSteps)];
      base.rgba[4 * i + 3] = color[3];
      metal.rgba[4 * i + 1] = static_cast<std::uint8_t>(255 - std::lround(shine[3] * factors.w));
      metal.rgba[4 * i + 2] = static_cast<std::uint8_t>(std::lround(255 * solved.w));
      metal.rgba[4 * i + 3] = 255;
    }
  };
  inParallel(base.height, convertRows, 64);
  return {std::make_shared<Texture>(
              Texture{(diffuse.file.empty() ? specular : diffuse).file, std::move(base), diffuse.transparency}),
          std::make_shared<Texture>(Texture{specular.file, std::move(metal)})};
}

}  // namespace

void SpecularGlossinessConverter::convert(FileMaterial& material, const Vec4& factors) {
  const Vec3 diffuse = material.diffuse.value_or(Vec3(1));
  if (!material.specularMap.texture) {
    const Vec4 solved = baseAndMetallic(diffuse, Vec3(factors));
    material.diffuse = Vec3(solved);
    material.metallic = solved.w;
    material.roughness = 1 - factors.w;
    return;
  }
  auto& made = made_[{material.diffuseMap.texture.get(),
                      material.specularMap.texture.get(),
                      {diffuse.x, diffuse.y, diffuse.z, factors.x, factors.y, factors.z, factors.w}}];
  if (!made.first) made = convertTexels(material, factors);
  if (!material.diffuseMap.texture) material.diffuseMap = material.specularMap;
  material.metallicRoughnessMap = material.diffuseMap;
  material.specularMap = {};
  std::tie(material.diffuseMap.texture, material.metallicRoughnessMap.texture) = made;
  material.diffuse = Vec3(1);
  material.metallic = material.roughness = 1;
}

}  // namespace pinhole
