#pragma once

#include "platform/storage.h"
#include "scene/session.h"

// The JSON form of scenes, lessons and autosaves.

namespace pinhole {

constexpr int kFormatVersion = 2;

struct ParsedDocument {
  Document document;
  int version = kFormatVersion;      ///< That of the file. The document has been migrated from it.
  std::vector<std::string> notices;  ///< Unknown keys, each with the nearest known one.
};

/// Reads a scene or lesson from UTF-8 text. Relative sources become relative to the folder of `name`, the file's own.
/// With a storage, they lead through linked folders as the system does. Throws InputError.
ParsedDocument parseDocument(std::string_view text, const std::string& name, const Storage* storage = nullptr);

/// The text to save under `name`: only what differs from the defaults, with sources relative to its folder.
std::string formatDocument(Document document, const std::string& name, const Storage* storage = nullptr);

/// An autosave: the document, with the step and the edits that are no part of it.
std::string formatSession(const Session& session);
/// Throws InputError.
Session parseSession(std::string_view text, const std::string& name);

}  // namespace pinhole
