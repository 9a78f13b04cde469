#pragma once

#include "homework/marking.h"
#include "shell/cli/commands.h"

// The commands about homework: `solve`, `mark` and `students-copy`.

namespace pinhole::cli {

struct HomeworkOptions {
  std::string lesson;
  std::string student;
  std::vector<std::string> handIns;
  std::string output;
  std::string page;
  OutsideFiles outside = OutsideFiles::ask;
  bool core = false;
};

void solve(const HomeworkOptions& options);
void mark(const HomeworkOptions& options);
void studentsCopy(const HomeworkOptions& options);

/// Every file in the named files, folders and zips, but for those that systems leave behind, and for the `ignored` ones
/// in folders. Throws InputError only for a name that is not there.
std::vector<Submission> submissionsIn(const std::vector<std::string>& names, const std::vector<std::string>& ignored);

}  // namespace pinhole::cli
