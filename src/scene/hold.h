#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a lesson's question keeps back, besides its answer, until the next press.

namespace pinhole {

struct Hold {
  bool numbers = false;  ///< Every quantity, and every live value in the caption.
  bool picture = false;
  /// Single results: a readout (`normal`), some of its rows (`normal.right,angle`), or a key (`camera.eye`).
  std::vector<std::string> names;
  /// What an open exercise asks for. With it every quantity is held, and every key that restates others, since most
  /// follow from one another.
  std::string asked;
  std::vector<std::string> givens;  ///< But for these, written as `names` are.

  /// `name` is a readout's and a row's, as in `normal.right`.
  bool coversQuantity(std::string_view name) const;
  /// Whether a key's control hides its value. `numbers` leaves the controls, which hold the givens.
  bool coversKey(std::string_view key) const;

  bool operator==(const Hold&) const = default;
};

/// A quantity's name without the count that a repeated row has at its end.
std::string_view withoutCount(std::string_view name);

}  // namespace pinhole
