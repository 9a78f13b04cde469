#pragma once

#include "app/platform.h"

// The file in which preferences outlive a run.

namespace pinhole {

/// The defaults, if it is missing or damaged.
ui::Preferences readPreferences(Platform& platform);
/// Throws InputError.
void writePreferences(Platform& platform, const ui::Preferences& preferences);

}  // namespace pinhole
