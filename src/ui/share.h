#pragma once

#include <string>

#include "geometry/image.h"

// A link to what is on screen, and its QR code.

namespace pinhole::ui {

/// Beyond this, a code's modules get too small for the back of a room.
constexpr std::size_t kLongestQrCode = 1200;

struct Share {
  std::string url;      ///< Empty if there can be no link.
  std::string code;     ///< The link for the QR code: `url`, one to the present step alone, or none.
  std::string problem;  ///< Why either is missing, and what to do instead.
};

/// Black on white with its quiet zone, `scale` pixels to a module.
Image qrCodeOf(const std::string& text, int scale);

}  // namespace pinhole::ui
