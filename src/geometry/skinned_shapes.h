#pragma once

#include "geometry/model.h"

// The built-in shapes that have a skeleton, morph targets and clips. `detail` is as for the other shapes.

namespace pinhole {

/// A tube of radius 0.5 from x = 0 to 4, with the joints shoulder, elbow and wrist at x = 0, 2 and 4. The elbow's
/// weight rises evenly from x = 1 to 3. Its clips are bend, twist and flex; its morph targets are biceps and flat.
Model makeArm(int detail);

/// A person 2 high who stands on y = 0 and faces +z, bound with arms spread. Its clips are walk and wave; its trunk's
/// morph targets are stout and broad.
Model makeFigure(int detail);

}  // namespace pinhole
