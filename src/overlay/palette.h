#pragma once

#include "overlay/drawing.h"

// After Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. Everything that is
// coloured is labelled too.

namespace pinhole {

struct Palette {
  Vec3 backdrop;
  Color text;
  Color faint;
  std::array<Color, 3> axes;  ///< x, y and z; u, v and n.
  Color camera;
  Color light;
  Color picked;
  Color good;
  Color wrong;
};

constexpr Palette kDarkPalette{.backdrop = {0.15, 0.165, 0.2},
                               .text = {0.93, 0.94, 0.96, 1},
                               .faint = {0.62, 0.66, 0.73, 1},
                               .axes = {{{1, 0.5, 0.33, 1}, {0.25, 0.86, 0.66, 1}, {0.42, 0.68, 1, 1}}},
                               .camera = {0.79, 0.73, 1, 1},
                               .light = {1, 0.88, 0.35, 1},
                               .picked = {1, 0.56, 0.85, 1},
                               .good = {0.45, 0.82, 1, 1},
                               .wrong = {1, 0.68, 0.15, 1}};

constexpr Palette kLightPalette{.backdrop = {0.93, 0.94, 0.96},
                                .text = {0.1, 0.11, 0.14, 1},
                                .faint = {0.38, 0.41, 0.47, 1},
                                .axes = {{{0.76, 0.27, 0, 1}, {0, 0.47, 0.36, 1}, {0.05, 0.35, 0.8, 1}}},
                                .camera = {0.38, 0.24, 0.7, 1},
                                .light = {0.58, 0.44, 0, 1},
                                .picked = {0.72, 0.15, 0.55, 1},
                                .good = {0, 0.42, 0.7, 1},
                                .wrong = {0.72, 0.37, 0, 1}};

constexpr Vec3 kEdgeColor{0.04, 0.05, 0.08};
constexpr Vec3 kVertexColor{1, 0.9, 0.3};

/// By TriangleFate.
constexpr std::array<glm::vec3, 4> kFateColors{
    {{0.3, 0.68, 0.95}, {1, 0.9, 0.25}, {0.85, 0.37, 0.05}, {0.42, 0.42, 0.45}}};
constexpr std::array<std::string_view, 4> kFateNames{"drawn", "clipped", "culled", "outside"};

/// For 0 to 5 or more fragments; each is lighter than the last.
constexpr std::array<glm::vec3, 6> kOverdrawColors{
    {{0.05, 0.05, 0.1}, {0.15, 0.25, 0.6}, {0.1, 0.55, 0.62}, {0.45, 0.78, 0.4}, {0.98, 0.88, 0.2}, {1, 1, 1}}};

}  // namespace pinhole
