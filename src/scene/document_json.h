#pragma once

#include "scene/editor.h"

namespace pinhole {

constexpr int kFormatVersion = 2;

struct ParsedDocument {
  Document document;
  std::vector<std::string> notices;  ///< Unknown keys, each with the nearest known one.
};

/// Reads a scene or lesson from UTF-8 text. Relative sources become relative to the folder of `name`, the file's own.
/// Throws InputError.
ParsedDocument parseDocument(std::string_view text, const std::string& name);

/// The text to save under `name`: only what differs from the defaults, with sources relative to its folder.
std::string formatDocument(Document document, const std::string& name);

/// An autosave: the document, with the step and the edits that are no part of it.
std::string formatSession(const Session& session);
/// Throws InputError.
Session parseSession(std::string_view text, const std::string& name);

}  // namespace pinhole
