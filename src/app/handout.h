#pragma once

#include "app/figure.h"
#include "ui/host.h"

// A lesson as one page to read or print.

namespace pinhole {

/// Self-contained HTML with each step's picture, caption, controls' values, readouts and shader code. `set` is applied
/// to every step. Throws as `Figure::draw` does.
std::string handoutOf(const Document& document, const Patch& set, AssetStore& assets, FigureOptions options,
                      ui::Answers answers);

}  // namespace pinhole
