#pragma once

#include "scene/fields.h"

namespace pinhole {

struct Assignment {
  std::string key;
  Value value;

  bool operator==(const Assignment&) const = default;
};

/// Changes to a scene, applied in order: `--set`, a lesson step, a compared variant, or a scene file itself.
using Patch = std::vector<Assignment>;

/// From `KEY=VALUE`. Throws BadValue.
Assignment parseAssignment(std::string_view text);

/// From several of those, parted by semicolons.
Patch parsePatch(std::string_view text);

std::string formatAssignment(const Assignment& assignment);

/// Gives a camera's `auto` EYE and AT their present values.
using PinCamera = std::function<void(Scene&)>;

/// Throws BadValue. `pin` is called before a key that restates the camera, since that needs EYE and AT as numbers.
Scene patched(Scene scene, const Patch& patch, const PinCamera& pin = {});

/// The patch that turns `from` into `to`. A list whose length differs is stated whole.
Patch difference(const Scene& from, const Scene& to);

/// The scene a fraction `t` of the way from one to the other. What cannot be blended is `to`'s from the start.
Scene tween(const Scene& from, const Scene& to, double t);

}  // namespace pinhole
