#include "shell/cli/homework.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "app/gpu_painter.h"
#include "app/mistakes_page.h"
#include "app/saver.h"
#include "homework/students_copy.h"
#include "platform/errors.h"
#include "platform/executor.h"
#include "shell/cli/cli_session.h"
#include "shell/cli/json_out.h"

namespace pinhole::cli {

namespace {

/// Each has a context and its own copies of the models.
constexpr std::size_t kMostMarkers = 8;

/// The tools of one thread. They make a context only once an exercise needs the GPU.
class Workbench {
 public:
  Workbench(const Document& sheet, bool core)
      : painter_(assets_, [this, core] {
          if (!context_ && !helpersContext_) context_.emplace(core);
        }) {
    assets_.setPacked(sheet.files);
  }

  Tools tools() { return {assets_, painter_}; }
  /// For a further thread, which can do without. Returns whether it has one.
  bool makeContext(bool core) {
    try {
      helpersContext_.emplace(core);
    } catch (const gl::Error&) {  // The first thread does its share.
    }
    return helpersContext_.has_value();
  }
  /// Whether other threads could have contexts too.
  bool isSurfaceless() const { return context_ && context_->isSurfaceless(); }

 private:
  std::optional<Headless> context_;
  std::optional<gl::SurfacelessContext> helpersContext_;
  AssetStore assets_{diskStorage()};
  GpuPainter painter_;
};

CliSession sessionOf(const HomeworkOptions& options) {
  if (!isDocumentName(options.lesson))
    throw UsageError(fmt::format("{}: expected a lesson, as a .json file or as lesson:NAME", options.lesson));
  return CliSession({.files = {options.lesson}}, CliSession::Needs::nothing);
}

/// Gives a fault of the sheet its file's name.
template <class Action>
auto aboutSheet(const HomeworkOptions& options, const Action& action) {
  try {
    return action();
  } catch (const BadValue& error) {
    throw InputError(options.lesson, 0, error.what());
  }
}

Json jsonOf(const std::vector<double>& numbers) {
  Json list = Json::array();
  for (const double number : numbers) list.push_back(Json::parse(exactNumber(std::abs(number) < 1e-13 ? 0 : number)));
  return list.size() == 1 ? list[0] : list;
}

Json jsonOf(const Patch& patch) {
  Json keys = Json::object();
  for (const auto& [key, value] : patch) {
    const Field& field = fieldOf(key);
    keys[key] = formatValue(field, value);
    if (const auto* on = std::get_if<bool>(&value)) keys[key] = *on;
    if (const auto* numbers = std::get_if<Vec4>(&value))
      keys[key] = jsonOf(std::vector(&numbers->x, &numbers->x + field.count));
    if (const auto* matrix = std::get_if<Mat4>(&value)) keys[key] = jsonOf(Quantity{.value = *matrix}.numbers());
  }
  return keys;
}

Json answerOf(const Problem& problem) {
  if (problem.exercise.kind() == Exercise::Kind::match) return jsonOf(problem.target);
  if (const std::vector<double> numbers = problem.answer.numbers(); !numbers.empty()) return jsonOf(numbers);
  const std::string text = solutionOf(problem);
  return text.empty() ? Json() : Json(text);
}

/// Most of the time goes on compiling shaders, which a driver does on the thread that asks.
std::vector<MarkedRow> markAll(const Document& sheet, const std::vector<Submission>& submissions, Workbench& own,
                               bool core) {
  std::vector<MarkedRow> rows(submissions.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&](Workbench& workbench) {
    Marker marker(sheet, workbench.tools());
    for (std::size_t i = next++; i < rows.size(); i = next++) rows[i] = marker.mark(submissions[i]);
  };
  const Executor* executor = installedExecutor();
  const std::size_t markers =
      executor != nullptr && own.isSurfaceless() ? std::min({executor->concurrency(), kMostMarkers, rows.size()}) : 1;

  // Making a context loads GL's entry points anew, so none is used until all are made.
  std::vector<std::promise<void>> made(markers - 1);
  std::promise<void> allMade;
  const std::shared_future<void> go = allMade.get_future();
  std::vector<std::future<void>> helpers;
  for (std::promise<void>& ready : made) {
    helpers.push_back(std::async(std::launch::async, [&, go] {
      Workbench workbench(sheet, core);
      const bool able = workbench.makeContext(core);
      ready.set_value();
      go.wait();
      if (able) work(workbench);
    }));
    ready.get_future().wait();
  }
  allMade.set_value();
  work(own);
  for (std::future<void>& helper : helpers) helper.get();
  return rows;
}

}  // namespace

void solve(const HomeworkOptions& options) {
  if (trimmed(options.student).empty()) throw UsageError("--student: needs an id");
  const Document sheet = sessionOf(options).session.document;
  if (exerciseStepsOf(sheet).empty()) throw InputError(options.lesson, 0, "this lesson has no exercises");
  Workbench workbench(sheet, options.core);
  Json list = Json::array();
  for (const std::size_t step : exerciseStepsOf(sheet)) {
    const Problem problem =
        aboutSheet(options, [&] { return namedProblemOf(sheet, step, {options.student}, workbench.tools()); });
    list.push_back({{"id", problem.exercise.id}, {"set", jsonOf(problem.givens)}, {"answer", answerOf(problem)}});
  }
  print(list);
}

void mark(const HomeworkOptions& options) {
  if (!lowerCase(options.output).ends_with(".csv")) throw UsageError("-o: the name must end in .csv");
  const std::string page =
      options.page.empty() ? options.output.substr(0, options.output.size() - 4) + "-mistakes.html" : options.page;
  if (!lowerCase(page).ends_with(".html")) throw UsageError("--page: the name must end in .html");
  const CliSession cli = sessionOf(options);
  const Document& sheet = cli.session.document;
  for (const std::string& output : {options.output, page}) cli.refuseToReplace(output);
  const std::vector<Submission> submissions = submissionsIn(options.handIns, {options.output, page, options.lesson});
  for (const std::string& output : {options.output, page})
    refuseToReplace(diskStorage(), output, {options.handIns.begin(), options.handIns.end()});
  if (submissions.empty()) throw InputError(options.handIns.front(), 0, "there are no files to mark");

  Workbench workbench(sheet, options.core);
  aboutSheet(options, [&] { checkSheet(sheet, workbench.tools()); });
  const std::vector<MarkedRow> rows = oneRowEach(markAll(sheet, submissions, workbench, options.core));
  diskStorage().write(options.output, marksAsCsv(sheet, rows));
  diskStorage().write(page, mistakesPageOf(sheet, rows));

  const auto unmarked = std::ranges::count_if(rows, [](const MarkedRow& row) { return row.marks.empty(); });
  const auto doubled = std::ranges::count_if(rows, [](const MarkedRow& row) { return row.files.size() > 1; });
  printNotice(fmt::format("students marked: {}; with several files: {}; files not marked: {}. Wrote {} and {}",
                          std::ssize(rows) - unmarked, doubled, unmarked, options.output, page));
}

void studentsCopy(const HomeworkOptions& options) {
  if (!lowerCase(options.output).ends_with(".json")) throw UsageError("-o: the name must end in .json");
  CliSession cli = sessionOf(options);
  cli.refuseToReplace(options.output);
  Document& sheet = cli.session.document;
  Workbench workbench(sheet, options.core);
  sheet = aboutSheet(options, [&] { return studentsCopyOf(sheet, workbench.tools()); });
  diskStorage().write(options.output, cli.packedText({}, options.outside));
}

}  // namespace pinhole::cli
