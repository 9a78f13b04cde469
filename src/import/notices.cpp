#include "import/notices.h"

#include <fmt/format.h>

#include "import/text.h"
#include "platform/paths.h"

namespace pinhole {

void Notices::add(const std::string& notice) {
  constexpr std::size_t kMostShown = 12;
  if (all_.insert(notice).second && shown_.size() < kMostShown) shown_.push_back(notice);
}

void Notices::appendTo(std::vector<std::string>& notices) const {
  notices.insert(notices.end(), shown_.begin(), shown_.end());
  if (all_.size() > shown_.size()) {
    notices.push_back(fmt::format("{} more notices on materials are not shown.", all_.size() - shown_.size()));
  }
}

std::string notFound(const char* kind, const std::string& reference) {
  const bool undecoded = validUtf8(reference).find("\xEF\xBF\xBD") != std::string::npos;  // U+FFFD.
  return fmt::format("The {} {} was not found{}.", kind, cited(unquoted(reference)),
                     undecoded ? ": its name is not written in UTF-8" : "");
}

std::string withoutFolders(const InputError& error, const std::string& file) {
  const std::string message = error.what();
  return message.starts_with(file) ? message.substr(folderPart(file).size())
                                   : cited(lastPart(file)) + " cannot be read";
}

}  // namespace pinhole
