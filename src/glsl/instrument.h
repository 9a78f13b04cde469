#pragma once

#include "glsl/recording.h"

// Makes the copies of a shader that tell of its variables. The shader's own statements stay as they are, and code is
// put between them.

namespace pinhole::glsl {

/// Makes the shader report every value, as recording.h describes. `origins` has the place of each line; one with line 0
/// is Pinhole's. The loop guard has to be declared afterwards.
Recording recordVariables(const Tokens& tokens, Rewrite& rewrite, Stage stage, const std::vector<Place>& origins);

/// Makes the shader keep the last value of one scalar or vector in `pinhole_shown`, which a vertex shader hands on.
void keepVariable(const Tokens& tokens, Rewrite& rewrite, const VariableName& variable,
                  const std::vector<Place>& origins);

/// Makes a fragment shader write `pinhole_shown`, which that stage has kept, as its colour: from black to white over
/// the uniform `pinhole_range`, magenta for NaN, and striped where the variable got no value.
void paintVariable(Rewrite& rewrite, Stage keptBy);

/// A name as the user wrote it, without the prefixes that Pinhole gives.
std::string withoutPrefixes(std::string text);

}  // namespace pinhole::glsl
