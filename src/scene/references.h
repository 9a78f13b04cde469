#pragma once

#include <functional>

#include "scene/document.h"

// How text names the elements of a scene's lists, and how it keeps naming them when those lists change. Keys count by
// position; ids tell where each element has gone.

namespace pinhole {

/// Replaces each `{name}` in a caption for which `replace` gives a text.
std::string withQuotesReplaced(std::string_view caption,
                               const std::function<std::optional<std::string>(std::string_view name)>& replace);

/// The ids in a scene's lists, by each list's key: `objects`, `lights`, `objects.2.steps`.
struct ElementIds {
  ElementIds() = default;
  explicit ElementIds(const Scene& scene);

  std::map<std::string, std::vector<std::uint64_t>> lists;

  /// Identity is no part of a value.
  bool operator==(const ElementIds& /*other*/) const { return true; }
};

/// The change from one scene's positions to a later one's.
class Renumbering {
 public:
  Renumbering(const ElementIds& before, const Scene& after);

  bool empty() const { return places_.empty(); }

  /// For each list that has changed, by its old key: the new place of each old element, or −1 for one that is gone; and
  /// last the list's new length.
  using Places = std::map<std::string, std::vector<int>>;
  const Places& places() const { return places_; }
  /// The ids from which these places lead to the scene.
  static ElementIds idsBefore(const Places& places, const Scene& after);

  /// The references that the later scene still holds in the earlier one's terms: parents, picks and variants.
  void apply(Scene& scene) const;
  /// A step on top of the scene that has changed. What it says of a list that it states whole stays.
  void applyToStep(Step& step) const;
  /// The caption, controls, exercise and answer of a step whose own scene has changed.
  void applyToWords(Step& step) const;
  /// The same for the keys that change with its answer.
  void applyToReveal(Step& step) const;
  void apply(std::vector<UnknownKey>& keys) const;

 private:
  /// Nothing for an element that is gone. One past the old end, which a step adds, stays past the new end.
  std::optional<int> place(const std::string& list, int index) const;
  std::optional<std::string> key(std::string_view old) const;
  std::string caption(std::string_view text) const;
  std::string variant(const std::string& set) const;
  void apply(std::vector<std::string>& keys) const;
  /// Forgets each list that the patch states whole.
  void consume(Patch& patch);

  Places places_;
};

}  // namespace pinhole
