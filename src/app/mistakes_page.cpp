#include "app/mistakes_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/xml.h"

namespace pinhole {

namespace {

using Result = Verdict::Result;

constexpr std::size_t kMostListed = 10;

constexpr std::string_view kStyle = R"(
:root { color-scheme: only light }
body { font: 17px/1.45 system-ui, sans-serif; color: #16181d; background: #fff; max-width: 60em; margin: auto; padding: 1em }
h2 { font-size: 1.25em; margin: 1.6em 0 .4em }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: baseline; padding: .3em .8em .3em 0; border-bottom: 1px solid #dde; overflow-wrap: break-word }
th { white-space: nowrap }
th, small { font-weight: normal; color: #505868 }
.count { text-align: right; font-variant-numeric: tabular-nums }
.bar { display: block; height: .8em; background: #0b6bb3; print-color-adjust: exact }
td:has(.bar) { width: 22% }
)";

/// One mistake on one exercise.
struct Tally {
  std::size_t exercise = 0;
  std::string summary;
  std::string explanation;
  int handedIn = 0;
  int mended = 0;  ///< Students who made it in an earlier try, and not in the answer that counts.

  int students() const { return handedIn + mended; }
};

/// The commonest first.
std::vector<Tally> talliesOf(const std::vector<const MarkedRow*>& students) {
  std::map<std::pair<std::size_t, std::string>, Tally> tallies;
  const auto tallyOf = [&](std::size_t exercise, const std::string& summary) -> Tally& {
    return tallies.try_emplace({exercise, summary}, Tally{exercise, summary}).first->second;
  };
  for (const MarkedRow* row : students) {
    for (std::size_t i = 0; i < row->marks.size(); ++i) {
      const Score& mark = row->marks[i];
      if (mark.result == Result::wrong || mark.result == Result::unreadable) {
        Tally& tally = tallyOf(i, mark.summary);
        // A sentence is worth showing only if it holds for all of them.
        tally.explanation = ++tally.handedIn == 1 || tally.explanation == mark.explanation ? mark.explanation : "";
      }
      for (const std::string& earlier : mark.earlier) tallyOf(i, earlier).mended += earlier != mark.summary ? 1 : 0;
    }
  }
  std::vector<Tally> all;
  all.reserve(tallies.size());
  for (const auto& entry : tallies) all.push_back(entry.second);
  std::ranges::stable_sort(all, std::greater(), &Tally::students);
  return all;
}

bool isNamed(const Tally& tally) {
  return tally.summary != "wrong" && tally.summary != "unreadable";
}

class Page {
 public:
  Page(const Document& sheet, const std::vector<MarkedRow>& rows)
      : sheet_(sheet), rows_(rows), steps_(exerciseStepsOf(sheet)) {
    for (const MarkedRow& row : rows) {
      if (!row.marks.empty()) students_.push_back(&row);
    }
    tallies_ = talliesOf(students_);
  }

  std::string html() const {
    double possible = 0;
    double earned = 0;
    for (const std::size_t step : steps_) possible += sheet_.steps[step].exercise.value().points;
    for (const MarkedRow* row : students_) earned += row->total();
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" "
        "content=\"width=device-width\">\n<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n"
        "<p>Students: {2}. Mean: {3:.1f} of {4} points. Files that could not be marked: {5}.</p>\n{6}{7}{8}",
        escaped(sheet_.title.empty() ? "Homework" : sheet_.title), kStyle, students_.size(), earned / classSize(),
        exactNumber(possible), rows_.size() - students_.size(), commonest(), byExercise(), files());
  }

 private:
  double classSize() const { return std::max(static_cast<double>(students_.size()), 1.0); }

  std::string bar(std::ptrdiff_t count) const {
    return fmt::format(R"(<td class="count">{}<td><span class="bar" style="width: {:.0f}%"></span>)", count,
                       100.0 * static_cast<double>(count) / classSize());
  }

  std::string titleOf(std::size_t exercise) const {
    const Step& step = sheet_.steps[steps_[exercise]];
    return fmt::format("{} <small>{}</small>", escaped(step.title), escaped(step.exercise.value().id));
  }

  std::string commonest() const {
    std::string rows;
    std::size_t listed = 0;
    for (const Tally& tally : tallies_) {
      if (!isNamed(tally) || ++listed > kMostListed) continue;
      rows +=
          fmt::format("<tr><td><b>{}</b><br><small>{}</small><td>{}{}<td class=\"count\">{}\n", escaped(tally.summary),
                      escaped(tally.explanation), titleOf(tally.exercise), bar(tally.students()), tally.handedIn);
    }
    if (rows.empty()) return "<h2>Commonest mistakes</h2>\n<p>No answer shows a known mistake.</p>\n";
    return "<h2>Commonest mistakes</h2>\n<table>\n<tr><th>Mistake<th>Exercise<th colspan=\"2\">Students who made it"
           "<th class=\"count\">Handed it in\n" +
           rows + "</table>\n";
  }

  std::string byExercise() const {
    std::string html =
        "<h2>By exercise</h2>\n<table>\n<tr><th>Exercise<th colspan=\"2\">Right<th class=\"count\">Not answered"
        "<th>Handed in wrong\n";
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const auto countOf = [&](Result result) {
        return std::ranges::count(students_, result, [&](const MarkedRow* row) { return row->marks[i].result; });
      };
      std::vector<std::string> wrong;
      for (const Tally& tally : tallies_) {
        if (tally.exercise != i || tally.handedIn == 0) continue;
        wrong.push_back(fmt::format("{}: {}", tally.summary == "wrong" ? "no known mistake" : escaped(tally.summary),
                                    tally.handedIn));
      }
      html += fmt::format("<tr><td>{}{}<td class=\"count\">{}<td>{}\n", titleOf(i), bar(countOf(Result::right)),
                          countOf(Result::unanswered), fmt::join(wrong, "<br>"));
    }
    return html + "</table>\n";
  }

  /// Folded, so that the page can be shown to the class.
  std::string files() const {
    std::string html =
        "<h2>Files</h2>\n<details><summary>Whose id is in which file</summary>\n<table>\n<tr><th>Student<th>Files"
        "<th class=\"count\">Total\n";
    for (const MarkedRow& row : rows_) {
      std::vector<std::string> names(row.files.size());
      std::ranges::transform(row.files, names.begin(), escaped);
      html += fmt::format("<tr><td>{}<td>{}<td class=\"count\">{}\n", escaped(row.student), fmt::join(names, "<br>"),
                          row.marks.empty() ? "not marked" : exactNumber(row.total()));
    }
    return html + "</table>\n</details>\n";
  }

  const Document& sheet_;
  const std::vector<MarkedRow>& rows_;
  std::vector<std::size_t> steps_;
  std::vector<const MarkedRow*> students_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::string mistakesPageOf(const Document& sheet, const std::vector<MarkedRow>& rows) {
  return Page(sheet, rows).html();
}

}  // namespace pinhole
