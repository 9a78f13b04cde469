#pragma once

#include "homework/hand_in.h"
#include "platform/storage.h"

// A student's work between runs: one file for each sheet and student, in the form of a hand-in.

namespace pinhole {

class ProgressFiles {
 public:
  /// With no folder it keeps nothing.
  ProgressFiles(const Storage& storage, std::string folder) : storage_(storage), folder_(std::move(folder)) {}

  /// Empty where there is none. A file that cannot be read is put aside under another name, and InputError is thrown.
  HandIn read(const Document& sheet, const std::string& student) const;
  /// Replaces the work on those exercises, and keeps what another window has written for the rest. Throws InputError.
  void write(const Document& sheet, const HandIn& progress, const std::set<std::string>& exercises) const;

 private:
  std::string fileOf(const Document& sheet, const std::string& student) const;

  const Storage& storage_;
  std::string folder_;
};

/// What progress is filed under: the title, so that it outlasts corrections to the sheet; with none, its first id.
std::string sheetNameOf(const Document& sheet);

}  // namespace pinhole
