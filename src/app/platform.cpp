#include "app/platform.h"

#include "platform/errors.h"

namespace pinhole {

std::string Platform::pageTemplate() {
  throw InputError("standalone.html", 0,
                   "this copy of Pinhole lacks the browser build, which a published page carries");
}

}  // namespace pinhole
