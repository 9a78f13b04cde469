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

/// Adds changes that are to win. An earlier text of the same shader goes.
void overwrite(Patch& patch, const Patch& changes);

/// Whether the key's value is itself a patch, as text.
bool isVariantSet(std::string_view key);
/// A variant's `set` after an edit. It stays as it was typed if that changes nothing, or if it cannot be read.
std::string withVariantEdited(const std::string& set, const std::function<void(Patch&)>& edit);
/// Its label, or else what it sets.
std::string titleOf(const Variant& variant);

/// The name of a model, an image or a font: a file's, `packed:NAME` or `builtin:NAME`.
struct Source {
  enum class Kind { model, texture, font };

  Kind kind;
  std::string name;

  auto operator<=>(const Source&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Gives a source that names a file its new name.
using SourceMap = std::function<std::string(const Source&)>;
void mapSources(Patch& patch, const SourceMap& map);
/// Leaves only the files' own names, for text that others will see.
void dropFolders(Patch& patch);

/// Gives a camera's `auto` EYE and AT their present values.
using PinCamera = std::function<void(Scene&)>;

/// Throws BadValue. `pin` is called before a key that restates the camera, since that needs EYE and AT as numbers.
Scene patched(Scene scene, const Patch& patch, const PinCamera& pin = {});

/// The patch that turns `from` into `to`. A list whose length differs is stated whole.
Patch difference(const Scene& from, const Scene& to);

/// The scene a fraction `t` of the way from one to the other. What cannot be blended is `to`'s from the start.
Scene tween(const Scene& from, const Scene& to, double t);

}  // namespace pinhole
