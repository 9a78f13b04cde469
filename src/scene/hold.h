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

  /// `name` is a readout's and a row's, as in `normal.right`.
  bool coversQuantity(std::string_view name) const;
  /// Whether a key's control hides its value. `numbers` leaves the controls, which hold the givens.
  bool coversKey(std::string_view key) const;

  bool operator==(const Hold&) const = default;
};

}  // namespace pinhole
