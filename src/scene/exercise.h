#pragma once

#include "scene/patch.h"

// A lesson step's exercise, as its author states it. docs/homework.md gives the file's form.

namespace pinhole {

/// Where each student's value of a key comes from.
struct Range {
  std::string key;
  Vec4 low{0};
  Vec4 high{0};
  double step = 0;           ///< Between neighbouring values; 0 takes a round one that suits the range.
  std::vector<Value> oneOf;  ///< If there are any, they take the place of the range.

  bool operator==(const Range&) const = default;
};

/// A further scene on which a student's shader is tried.
struct TestScene {
  std::string label;
  Patch set;  ///< On top of the step's.
  bool unseen = false;

  bool operator==(const TestScene&) const = default;
};

/// It has one of `ask`, `match` and `shader`. The target of a match, and the author's shader, are the step's `reveal`.
struct Exercise {
  enum class Kind { ask, match, shader };

  std::string id;
  double points = 1;
  std::string ask;                 ///< A quantity or a key, as captions name them.
  bool anyLength = false;          ///< Any positive multiple of it is right.
  std::vector<std::string> match;  ///< The keys that the student sets.
  std::string shader;              ///< The file that the student completes.
  std::vector<TestScene> scenes;
  /// In a students' copy: what the author's shader draws of the step's scene and of each of `scenes`, packed.
  std::vector<std::string> pictures;
  std::vector<Range> vary;  ///< A key that is also in `match` varies the target.
  std::vector<std::string> hints;
  std::optional<double> tolerance;

  Kind kind() const { return !shader.empty() ? Kind::shader : !match.empty() ? Kind::match : Kind::ask; }
  /// Whether the key is in `match`, or is a stored one that a derived key there restates.
  bool isMatched(std::string_view key) const;
  /// Whether a student may make that change while it is open. All else is given.
  bool allows(const Assignment& change) const;

  bool operator==(const Exercise&) const = default;
};

}  // namespace pinhole
