#include "homework/marking.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

namespace pinhole {

namespace {

constexpr std::size_t kMostNamed = 5;
constexpr std::size_t kLongestCell = 4000;

/// Spreadsheets take a cell that starts with one of these signs for a formula, in quotes or not. Where they expect
/// semicolons between cells, they also start one after each semicolon.
std::string textCell(std::string_view text) {
  using nlohmann::json;
  // File names may be in any encoding, and one stray byte would have a spreadsheet misread the whole file.
  const std::string valid =
      json::parse(json(text.substr(0, kLongestCell)).dump(-1, ' ', false, json::error_handler_t::replace));
  std::string cell;
  bool starting = true;
  for (const char c : valid) {
    const bool blank = static_cast<unsigned char>(c) <= ' ' || c == 0x7f;
    if (starting && std::string_view("=+-@").find(c) != std::string_view::npos) cell += '\'';
    cell += blank ? " " : c == '"' ? "\"\"" : std::string(1, c);
    starting = c == ';' || (starting && (blank || c == '"'));
  }
  const bool plain = cell.find_first_of(",;\" '") == std::string::npos && !cell.starts_with('0') && cell != "ID";
  return plain ? cell : '"' + cell + '"';
}

std::string someOf(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), kMostNamed); ++i)
    text += fmt::format("{}{:.40}", i == 0 ? "" : ", ", names[i]);
  return names.size() > kMostNamed ? text + ", ..." : text;
}

}  // namespace

double MarkedRow::total() const {
  double sum = 0;
  for (const Score& mark : marks) sum += mark.points;
  return sum;
}

Score Marker::markOne(std::size_t step, const std::string& student, const Work& work) {
  const Exercise& exercise = sheet_.steps[step].exercise.value();
  const bool shared = exercise.vary.empty();
  if (!shared || !sharedProblems_.contains(step))
    sharedProblems_.insert_or_assign(step, problemOf(sheet_, step, {student}, tools_));
  const Problem& problem = sharedProblems_.at(step);
  const auto markOf = [&](const std::string& answer) {
    if (const auto known = sharedMarks_.find({step, answer}); known != sharedMarks_.end()) return known->second;
    const Verdict verdict = judge(problem, answer, tools_);
    Score mark{verdict.right() ? exercise.points : 0, verdict.result, verdict.summary(),
               verdict.picture ? "" : verdict.explanation};
    if (shared) sharedMarks_[{step, answer}] = mark;
    return mark;
  };
  Score mark = markOf(work.answer);
  mark.otherNumbers = !work.numbers.empty() && work.numbers != problem.fingerprint;
  for (std::size_t i = 0; exercise.kind() != Exercise::Kind::shader && i < work.tries.size(); ++i) {
    if (const Score tried = markOf(work.tries[i]); tried.result == Verdict::Result::wrong)
      mark.earlier.insert(tried.summary);
  }
  return mark;
}

MarkedRow Marker::mark(const Submission& submission) {
  MarkedRow row{.files = {submission.file}};
  if (!submission.handIn || submission.handIn->student.empty()) {
    row.remarks = {fmt::format("{} is not marked: {}", submission.file,
                               submission.handIn ? "it names no student" : submission.fault)};
    return row;
  }
  const HandIn& handIn = *submission.handIn;
  row.student = handIn.student;
  std::map<std::string, Work> rest = handIn.work;
  std::vector<std::string> failures;
  for (const std::size_t step : exerciseStepsOf(sheet_)) {
    const std::string& id = sheet_.steps[step].exercise.value().id;
    const auto work = rest.extract(id);
    try {
      row.marks.push_back(markOne(step, handIn.student, work ? work.mapped() : Work()));
    } catch (const std::exception& error) {
      row.marks.push_back(
          {.result = Verdict::Result::unreadable, .summary = fmt::format("NOT MARKED ({})", error.what())});
    }
    if (row.marks.back().result != Verdict::Result::right) failures.push_back(id + ": " + row.marks.back().summary);
  }

  const bool noneKnown = !rest.empty() && rest.size() == handIn.work.size();
  const bool otherTitle = !handIn.sheet.empty() && trimmed(handIn.sheet) != trimmed(sheet_.title);
  row.ofThisSheet = !noneKnown && !otherTitle;
  if (otherTitle)
    row.remarks.push_back(fmt::format("{} is for another sheet, \"{:.80}\"", submission.file, handIn.sheet));
  std::vector<std::string> unknown;
  unknown.reserve(rest.size());
  for (const auto& entry : rest) unknown.push_back(entry.first);
  if (!unknown.empty()) row.remarks.push_back("answers to exercises that this sheet lacks: " + someOf(unknown));
  if (!otherTitle && std::ranges::any_of(row.marks, &Score::otherNumbers))
    row.remarks.emplace_back("worked with other numbers: the sheet's ranges or the file's id have been changed since");
  if (!noneKnown) row.remarks.insert(row.remarks.end(), failures.begin(), failures.end());
  return row;
}

std::vector<MarkedRow> oneRowEach(std::vector<MarkedRow> rows) {
  const auto placeOf = [](const MarkedRow& row) {
    return std::tuple(row.student.empty(), normalStudentId(row.student), -row.total(), !row.ofThisSheet, row.files[0]);
  };
  std::ranges::stable_sort(rows, {}, placeOf);
  std::vector<MarkedRow> merged;
  for (MarkedRow& row : rows) {
    if (merged.empty() || row.student.empty() ||
        normalStudentId(row.student) != normalStudentId(merged.back().student)) {
      merged.push_back(std::move(row));
      continue;
    }
    MarkedRow& best = merged.back();
    if (best.files.size() == 1)
      best.remarks.insert(best.remarks.begin(), fmt::format("doubled: the best file counts, {}", best.files[0]));
    best.remarks.insert(
        best.remarks.begin() + std::ssize(best.files),
        fmt::format("{} {}", row.files[0],
                    row.ofThisSheet ? "would get " + exactNumber(row.total()) : "is for another sheet"));
    best.files.push_back(row.files[0]);
  }
  return merged;
}

std::string marksAsCsv(const Document& sheet, const std::vector<MarkedRow>& rows) {
  const std::vector<std::size_t> steps = exerciseStepsOf(sheet);
  std::string csv = "student,";
  for (const std::size_t step : steps) csv += textCell(sheet.steps[step].exercise.value().id) + ',';
  csv += "total,remarks\r\n";
  for (const MarkedRow& row : rows) {
    csv += textCell(row.student) + ',';
    for (std::size_t i = 0; i < steps.size(); ++i)
      csv += (row.marks.empty() ? "" : exactNumber(row.marks[i].points)) + ',';
    csv += (row.marks.empty() ? "" : exactNumber(row.total())) + ',';
    csv += textCell(fmt::to_string(fmt::join(row.remarks, "; "))) + "\r\n";
  }
  const bool ascii = std::ranges::all_of(csv, [](unsigned char c) { return c < 0x80; });
  return ascii ? csv : "\xEF\xBB\xBF" + csv;
}

}  // namespace pinhole
