#include "pipeline/tinted_levels.h"

#include <array>

#include "pipeline/assets.h"

namespace pinhole {

Vec3 tintOfLevel(std::size_t level) {
  constexpr std::array<Vec3, kLevelTints> kTints{
      {{1, 0.9, 0.25}, {0.25, 0.6, 1}, {1, 0.45, 0.1}, {0.1, 0.85, 0.6}, {0.95, 0.5, 0.85}, {0.55, 0.45, 1}}};
  return level == 0 ? Vec3(1) : kTints[(level - 1) % kTints.size()];
}

namespace {

Texture withTintedLevels(Texture texture) {
  for (std::size_t level = 1; level <= texture.mipmaps.size(); ++level) {
    const Vec4 tint(tintOfLevel(level), 1);
    std::vector<std::uint8_t>& bytes = texture.mipmaps[level - 1].rgba;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = static_cast<std::uint8_t>(std::lround(bytes[i] * tint[static_cast<int>(i % 4)]));
    }
  }
  return texture;
}

}  // namespace

std::shared_ptr<const Texture> Assets::tinted(const std::shared_ptr<const Texture>& texture) {
  if (const auto found = tinted_.find(texture); found != tinted_.end()) return found->second;
  std::erase_if(tinted_, [](const auto& entry) { return entry.first.expired(); });
  return tinted_[texture] = std::make_shared<const Texture>(withTintedLevels(*texture));
}

}  // namespace pinhole
