#pragma once

#include "pipeline/assets.h"
#include "pipeline/instance.h"

// What the scene and a model's file together say of a surface: its normals, materials and sides.

namespace pinhole {

/// What `object` asks of the surface of one of its model's meshes.
SurfaceOptions surfaceOptionsOf(const Scene& scene, const Object& object, const Model& model, std::uint32_t mesh = 0);

/// A file's sampler under the scene's `texture` keys, each of which wins unless it is at its default.
Sampler samplerOf(Sampler file, const Texturing& settings);

/// Gives a placed instance its surface, materials, normal matrix and culling.
void resolveMaterials(Instance& instance, const Scene& scene, const Object& object, Assets& assets);

}  // namespace pinhole
