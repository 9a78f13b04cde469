#pragma once

#include "scene/references.h"

// The state that a link to the browser build holds after its `#`. Links are stored data, and strangers' input.

namespace pinhole {

/// Longer links get cut by mail and chat programs.
constexpr std::size_t kLongestLink = 32'000;

/// At most one of `lesson`, `files` and `document` is given. With none, `step` is of the lesson that is open, and
/// `set` changes the default scene.
struct Link {
  std::string lesson;              ///< A built-in one's name.
  std::vector<std::string> files;  ///< Hosted beside the page, by relative names, as are all files that a link names.
  std::optional<Document> document;
  std::optional<int> step;  ///< From 1.
  bool answered = false;
  Patch set;
  Renumbering::Places moved;  ///< How `set` has moved the elements that the step's caption names.

  bool namesDocument() const { return !lesson.empty() || !files.empty() || document; }
  bool operator==(const Link&) const = default;
};

/// Whether a file's name stays within the folder that it is relative to, also as part of a URL.
bool isHostedName(std::string_view name);

/// The fragment, without its `#`.
std::string formatLink(const Link& link);
/// Throws InputError for one that is damaged, too large or too new, or that names a file outside the site.
Link parseLink(std::string_view fragment);

}  // namespace pinhole
