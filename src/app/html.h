#pragma once

#include "overlay/markup.h"
#include "overlay/readout.h"
#include "overlay/symbols.h"

// Captions and readouts as HTML, with their mathematics as MathML. What names a mark has that mark's colour.

namespace pinhole {

std::string htmlOf(const Markup& caption, const SymbolColors& colors);

/// One `aside` element.
std::string htmlOf(const ReadoutInfo& info, const Readout& lines, const SymbolColors& colors);

/// A row of a table. `name` is its key's or its quantity's, and `value` is HTML.
std::string tableRowOf(std::string_view name, std::string_view label, std::string_view value,
                       const SymbolColors& colors);

}  // namespace pinhole
