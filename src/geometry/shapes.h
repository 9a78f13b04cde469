#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "geometry/model.h"

// The built-in shapes.

namespace pinhole {

/// cube, sphere, cylinder, torus, pyramid, plane, triangle, teapot; and arm and figure, of skinned_shapes.h.
std::span<const std::string_view> shapeNames();

/// A built-in shape with normals and texture coordinates, counter-clockwise from outside, or nothing for an unknown
/// name. `detail` (3 to 512) is the number of segments around a full circle; the plane has detail/32 squares along a
/// side, at least one, and the cube, pyramid and triangle ignore it.
///
/// The cube spans ±1 and the sphere has radius 1. The cylinder has radius 1 and y from −1 to 1. The torus lies in the
/// xz-plane, with radii 0.7 and 0.3. The pyramid has a base of ±1 at y = −1 and its apex at (0,1,0). The plane spans ±1
/// in x and z and faces +y. The triangle is (−1,−1,0), (1,−1,0), (0,1,0). The teapot stands on y = 0, 1.575 high, with
/// its spout towards +x.
std::optional<Model> makeShape(std::string_view name, int detail);

}  // namespace pinhole
