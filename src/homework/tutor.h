#pragma once

#include "homework/progress.h"
#include "homework/verdict.h"
#include "scene/editor.h"

// A student at a sheet: puts their own version of each exercise on screen, checks it, and keeps their work.

namespace pinhole {

/// Who is at the screen.
struct Sitter {
  enum class Role {
    student,
    author,  ///< Sees the steps as they are written.
    trial,   ///< An author who tries a student's numbers. Nothing is kept.
  };

  Role role = Role::student;
  std::string student;  ///< Empty until the student has given an id.

  bool operator==(const Sitter&) const = default;
};

/// How an exercise's present answer would be marked.
struct Standing {
  std::size_t step = 0;
  Verdict::Result result = Verdict::Result::unanswered;
};

/// Panels only leave requests. `follow` carries them out, since that may need the GPU.
class Tutor {
 public:
  Tutor(Editor& editor, ProgressFiles files) : editor_(editor), files_(std::move(files)) {}

  /// Call it in each frame, before the scene is drawn. `assets` changes whenever a model or an image has been read.
  /// Returns whether an open exercise has just left the screen. Throws InputError about the file of progress.
  bool follow(const Sitter& sitter, const Tools& tools, std::size_t assets);
  /// Call it after each frame. It notes what the student has done to the scene, and with `store` writes it down.
  void keep(bool store);

  /// That of the step on screen; null if it has none, or if `fault` says why it cannot be set.
  const Problem* problem() const;
  /// The session has gone on from an open exercise, whose numbers the frame on screen still has.
  bool isLeaving() const { return wasOpen_ && fault_.empty() && problem() == nullptr; }
  const std::string& fault() const { return fault_; }
  const Sitter& sitter() const { return sitter_; }
  const Work& work() const;
  /// Of the last check, even if the answer has changed since.
  const std::optional<Verdict>& verdict() const { return verdict_; }
  bool practising() const { return round_ > 0; }
  bool canPractise() const { return problem() != nullptr && !problem()->exercise.vary.empty() && !alwaysSame_; }
  /// Never for numbers that are marked.
  bool canShowAnswer() const { return practising() || sitter_.role == Sitter::Role::trial; }
  bool showsAnswer() const { return showsAnswer_; }
  /// Of a shader's trials, the one on screen.
  std::size_t trial() const { return trial_; }

  void type(const std::string& answer);
  void check() { wantsCheck_ = true; }
  void showHint();
  void startAgain();
  void practise() { wantsPractice_ = true; }
  void stopPractising() { round_ = 0; }
  void showAnswer();
  void showTrial(std::size_t index);

  /// Empty in the first frame that asks.
  const std::vector<Standing>& standings();
  /// The text of the hand-in, with what other windows have stored.
  std::string handIn();

  bool ghost = true;        ///< A match's target lies over the picture, and not beside a wipe.
  bool showsMatrix = true;  ///< A wrong matrix is applied, in place of the step's figure.

 private:
  /// All that the problem was made from.
  struct Origin {
    std::size_t index = 0;
    Step step;
    Scene base;
    Sitter sitter;
    int round = 0;
    std::size_t assets = 0;

    bool operator==(const Origin&) const = default;
  };

  void openSheet(const Sitter& sitter);
  void setProblem(const Origin& origin, const Tools& tools);
  void nextRound(const Tools& tools);
  void runCheck(const Tools& tools);
  void findStandings(const Tools& tools);
  void putOnScreen();
  Scene sceneOfWork() const;
  bool isClosed() const { return showsAnswer_ || (verdict_ && verdict_->right()); }
  std::string attempt() const;
  Work& workToChange();

  Editor& editor_;
  ProgressFiles files_;
  Sitter sitter_;
  std::optional<Document> sheet_;  ///< Enough of it to file the progress under.
  HandIn progress_;
  std::set<std::string> unstored_;  ///< The exercises whose work has changed since it was written.
  bool triedStoring_ = false;       ///< After a failure, the next try waits for the next change.

  std::optional<Origin> origin_;
  std::optional<Problem> problem_;
  std::string fault_;
  int round_ = 0;
  int lastRound_ = 0;
  Work practice_;
  std::optional<Verdict> verdict_;
  std::size_t trial_ = 0;
  bool showsAnswer_ = false;
  bool alwaysSame_ = false;  ///< Its ranges leave the answer as it is, so practice would give it away.
  bool wasOpen_ = false;
  bool wantsCheck_ = false;
  bool wantsPractice_ = false;
  bool wantsStandings_ = false;
  std::vector<Standing> standings_;
};

}  // namespace pinhole
