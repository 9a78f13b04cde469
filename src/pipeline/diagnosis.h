#pragma once

#include "pipeline/frame.h"

// What a typed matrix is, in sentences: the classic mistakes, found by working the matrix out the wrong way too.

namespace pinhole {

struct Finding {
  std::string sentence;
  bool fault = true;  ///< Else it only describes a sound matrix.
};

using Diagnosis = std::vector<Finding>;

// Each is empty unless that matrix is typed.
Diagnosis diagnoseWorld(const Object& object);
Diagnosis diagnoseView(const Frame& frame);
Diagnosis diagnoseProjection(const Frame& frame);

}  // namespace pinhole
