#pragma once

// tinyobjloader, in double precision, which survey coordinates need.

#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>
