#include "homework/progress.h"

#include <fmt/format.h>

#include "geometry/hashing.h"
#include "homework/seeded.h"
#include "platform/errors.h"

namespace pinhole {

namespace {
constexpr std::uint64_t kMostBytes = 20'000'000;
}

std::string sheetNameOf(const Document& sheet) {
  for (const Step& step : sheet.steps) {
    if (sheet.title.empty() && step.exercise) return step.exercise->id + '\n' + step.caption;
  }
  return sheet.title;
}

std::string ProgressFiles::fileOf(const Document& sheet, const std::string& student) const {
  return fmt::format("{}/{:016x}.json", folder_, hashOf(sheetNameOf(sheet) + '\n' + normalStudentId(student)));
}

HandIn ProgressFiles::read(const Document& sheet, const std::string& student) const {
  HandIn progress{student, sheet.title};
  const std::string file = fileOf(sheet, student);
  if (folder_.empty() || !storage_.info(file)) return progress;
  const std::string text = storage_.read(file, kMostBytes);
  try {
    progress.work = parseHandIn(text).work;
    return progress;
  } catch (const BadValue& error) {
    const std::string aside = fmt::format("{}.{:08x}", file, hashOf(text) >> 32U);
    storage_.write(aside, text);
    storage_.remove(file);
    throw InputError(aside, 0,
                     fmt::format("your earlier work on this sheet is here, but was not read: {}", error.what()));
  }
}

void ProgressFiles::write(const Document& sheet, const HandIn& progress, const std::set<std::string>& exercises) const {
  if (folder_.empty()) return;
  storage_.makeFolder(folder_, true);
  HandIn merged = read(sheet, progress.student);
  for (const auto& [id, work] : progress.work) {
    if (exercises.contains(id) || !merged.work.contains(id)) merged.work[id] = work;
  }
  storage_.write(fileOf(sheet, progress.student), formatHandIn(merged));
}

}  // namespace pinhole
