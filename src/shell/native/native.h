#pragma once

#include "platform/storage.h"

// The disk and the threads of an operating system, for the desktop, the command line and Android.

namespace pinhole {

/// The local disk. It refuses network paths.
const Storage& diskStorage();

/// Installs an executor that runs each task on a thread of its own.
void installThreads();

}  // namespace pinhole
