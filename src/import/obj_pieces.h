#pragma once

#include <functional>

#include "import/files.h"
#include "import/obj_piece.h"

namespace pinhole {

using PieceTaker = std::function<void(ObjPiece& piece, std::uint64_t bytesLeft, double shareRead)>;

/// Parses an OBJ file on all cores. `take` gets the pieces in file order, one at a time, on any of the threads. Throws
/// a Fault for the first bad line, or what `take` throws.
void parseInPieces(const Files& files, const std::string& name, const PieceTaker& take);

}  // namespace pinhole
