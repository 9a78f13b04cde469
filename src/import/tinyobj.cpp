#define TINYOBJLOADER_IMPLEMENTATION
#include "import/tinyobj.h"
