#pragma once

#include "homework/hand_in.h"
#include "homework/verdict.h"

// Marking a class: from the files that were handed in to a table of marks.

namespace pinhole {

/// One file as it was found.
struct Submission {
  std::string file;  ///< Its name within the folder or the zip.
  std::optional<HandIn> handIn;
  std::string fault;  ///< Why there is none.
};

/// What one answer has earned. It is worked out afresh from the text.
struct Score {
  double points = 0;
  Verdict::Result result = Verdict::Result::unanswered;
  std::string summary;
  std::string explanation;
  bool otherNumbers = false;      ///< The student worked with other numbers than the sheet now gives their id.
  std::set<std::string> earlier;  ///< The summaries of the wrong tries before it.
};

/// A student's marks, or else a file that is nobody's.
struct MarkedRow {
  std::string student;
  std::vector<std::string> files;  ///< The one that counts comes first.
  std::vector<Score> marks;        ///< In the order of the exercises; none if no hand-in could be marked.
  std::vector<std::string> remarks;
  bool ofThisSheet = false;

  double total() const;
};

/// Marks one file at a time. Each thread needs its own, with its own tools.
class Marker {
 public:
  Marker(const Document& sheet, const Tools& tools) : sheet_(sheet), tools_(tools) {}

  /// Nothing in the file can make it throw.
  MarkedRow mark(const Submission& submission);

 private:
  Score markOne(std::size_t step, const std::string& student, const Work& work);

  const Document& sheet_;
  Tools tools_;
  std::map<std::size_t, Problem> sharedProblems_;                     ///< Of the steps that vary nothing.
  std::map<std::pair<std::size_t, std::string>, Score> sharedMarks_;  ///< Of their answers, which classes often repeat.
};

/// One row for each student, in the order of their ids, and then the files that are nobody's. Of a student's several
/// hand-ins the best counts, so that no file under their id can take marks from them.
std::vector<MarkedRow> oneRowEach(std::vector<MarkedRow> rows);

/// As RFC 4180 has it, in UTF-8, and with a byte-order mark unless it is all ASCII.
std::string marksAsCsv(const Document& sheet, const std::vector<MarkedRow>& rows);

}  // namespace pinhole
