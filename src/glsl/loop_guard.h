#pragma once

#include <functional>

#include "glsl/tokens.h"

// Makes every loop of a shader end. It needs no parser, so it holds for code that the parser cannot follow.
//
// All loops of one invocation draw on one budget of passes, the uniform `pinhole_budget`. Once that is spent every
// condition is false, and `pinhole_stuckAt` is the line of the running loop that had made the most passes.

namespace pinhole::glsl {

/// The largest budget. It is below 65,535, where llvmpipe ends a shader's loops without a word.
constexpr int kMostLoopPasses = 50'000;

/// Guards the loops on the lines for which `needsGuard` holds. Returns whether there were any.
bool guardLoops(const Tokens& tokens, Rewrite& rewrite, const std::function<bool(int line)>& needsGuard);

/// Declares what guarded loops use.
void declareLoopGuard(Rewrite& rewrite);

/// Makes a guarded fragment shader write `pinhole_stuckAt` as three bytes with an alpha of 1, and else discard.
void reportStuckFragments(const Tokens& tokens, Rewrite& rewrite);

/// Makes a guarded vertex shader put a point in the middle of the viewport if it is stuck, and else outside. Its output
/// `pinhole_report` is `pinhole_stuckAt`, or `gl_VertexID` while the uniform `pinhole_namesVertex` is 1.
void reportStuckVertices(Rewrite& rewrite);

/// Throws SourceError if the functions, with every call written out as compilers do, would be too long to compile.
void checkInlinedSize(const Tokens& tokens);

}  // namespace pinhole::glsl
