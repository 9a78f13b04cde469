#pragma once

#include "scene/scene.h"

// The usual ways to blend, by name.

namespace pinhole {

enum class BlendPreset { custom, over, premultiplied, additive, multiplying };

BlendPreset blendPresetOf(const Blend& blend);
/// `custom` changes nothing.
void setBlendPreset(Blend& blend, BlendPreset preset);

}  // namespace pinhole
