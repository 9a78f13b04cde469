#pragma once

#include <set>
#include <string>
#include <vector>

#include "platform/errors.h"

// Gathers the notices on a model's materials.

namespace pinhole {

/// Each notice is kept once, and past a dozen they are only counted.
class Notices {
 public:
  void add(const std::string& notice);
  void appendTo(std::vector<std::string>& notices) const;

 private:
  std::set<std::string> all_;
  std::vector<std::string> shown_;
};

/// The notice for a library or texture that is not there.
std::string notFound(const char* kind, const std::string& reference);

/// The error's message, with the file's folders left out: notices reach handouts.
std::string withoutFolders(const InputError& error, const std::string& file);

}  // namespace pinhole
