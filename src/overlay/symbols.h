#pragma once

#include <map>

#include "overlay/overlay.h"

// What ties a word of a caption, a mark in the figure and a row of the panel together. A mark has a symbol, such as
// `EYE`. A row has a key or a quantity's name, such as `camera.eye`. A word may have either.

namespace pinhole {

/// The symbol of the mark that a key or a quantity belongs to. Any other name is its own symbol.
std::string_view symbolOf(std::string_view name);

/// Whether pointing at one lights the other up. Two rows of one mark do not light each other.
bool areLinked(std::string_view a, std::string_view b);

using SymbolColors = std::map<std::string, Color, std::less<>>;

/// The colour of each symbol that these overlays mark, as it reads on a page with that palette.
SymbolColors symbolColorsOf(std::span<const Overlay> overlays, const Palette& page);

/// Nothing for a name whose mark is not on show.
std::optional<Color> colorOf(const SymbolColors& colors, std::string_view name);

/// The symbol of the nearest mark within `reach` of a pixel of the view; empty if there is none.
std::string symbolAt(const Overlay& overlay, const Vec2& pixel, double reach);

/// Puts a glow behind the marks that a name is linked to.
void lightUp(Overlay& overlay, std::string_view name, double scale);

}  // namespace pinhole
