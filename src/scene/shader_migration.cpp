#include "scene/shader_migration.h"

namespace pinhole {

void migrateFormat1Shaders(ShaderEdits& /*edits*/) {}

}  // namespace pinhole
