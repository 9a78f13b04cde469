#include "pipeline/views.h"

#include <algorithm>

#include <fmt/format.h>

#include "scene/camera_forms.h"
#include "scene/patch.h"

namespace pinhole {

namespace {

constexpr double kCellAspect = 0.85;  // What a view needs, unless its picture is known to be narrower.

/// `count` cells, in the number of columns that shows a picture of the given aspect largest.
std::vector<Rect> tile(const Rect& area, int count, int gap, double aspect) {
  int columns = 1;
  double best = 0;
  for (int c = count; c >= 1; --c) {
    if (count % c != 0) continue;
    const int rows = count / c;
    const double height = std::min(area.width / (c * aspect), static_cast<double>(area.height) / rows);
    if (height > best * 1.1) std::tie(best, columns) = std::pair(height, c);
  }
  if (count == 2 && aspect >= kCellAspect && area.height > 0.9 * area.width)
    columns = 1;  // An upright phone stacks them.
  const int rows = count / columns;
  std::vector<Rect> cells;
  for (int i = 0; i < count; ++i) {
    const auto edge = [gap](int length, int parts, int index) { return (length + gap) * index / parts; };
    const int x = edge(area.width, columns, i % columns);
    const int y = edge(area.height, rows, i / columns);
    cells.push_back({area.x + x, area.y + y, std::max(1, edge(area.width, columns, i % columns + 1) - gap - x),
                     std::max(1, edge(area.height, rows, i / columns + 1) - gap - y)});
  }
  return cells;
}

double aspectOf(const Rect& rect) {
  return static_cast<double>(std::max(rect.width, 1)) / std::max(rect.height, 1);
}

bool isWiped(const Scene& scene) {
  return scene.compare.mode == CompareMode::wipe || scene.view.layout == Layout::four;
}

std::vector<Rect> cellsOf(const Scene& scene, const Rect& area, int gap) {
  const Layout layout = scene.view.layout;
  const int before = layout == Layout::four ? 3 : layout == Layout::split || layout == Layout::texture ? 1 : 0;
  const bool sideBySide = scene.compare.mode == CompareMode::side && !isWiped(scene);
  const int variants = sideBySide ? static_cast<int>(scene.compare.variants.size()) : 0;
  if (layout == Layout::four) return tile(area, before + 1, gap, aspectOf(area));
  const double aspect = layout == Layout::camera ? scene.camera.aspect.value_or(kCellAspect) : kCellAspect;
  return tile(area, before + std::max(variants, 1), gap, std::min(aspect, kCellAspect));
}

/// The scene with a camera that shows all the objects from the front, the top or the side.
Scene orthographicView(Scene scene, Preset preset, const Frame& main, double aspect) {
  const Bounds& bounds = main.bounds;
  scene.objects = main.scene.objects;  // As the arcball has turned them.
  scene.arcball.show = scene.picking.show = false;
  const double radius = bounds.radius() > 0 ? bounds.radius() : 1;
  const Vec3 at = bounds.center() * mirrorOf(scene);
  const Vec2 half = Vec2(aspect, 1) * (radius / std::min(aspect, 1.0));
  scene.camera = {.eye = at + Vec3(0, 0, 3 * radius), .at = at, .box = Vec4(-half.x, half.x, -half.y, half.y)};
  setPreset(scene.camera, preset);
  scene.probe.show = scene.show.vanishing = scene.show.fates = false;
  return scene;
}

struct Pane {
  ViewKind kind;
  std::string title;
  Scene scene;
};

std::vector<Pane> variantsOf(const Scene& scene, ViewKind kind, const PinCamera& pin) {
  std::vector<Pane> panes;
  for (std::size_t i = 0; scene.compare.mode != CompareMode::off && i < scene.compare.variants.size(); ++i) {
    const Variant& variant = scene.compare.variants[i];
    try {
      panes.push_back({kind, titleOf(variant), patched(scene, parsePatch(variant.set), pin)});
    } catch (const BadValue& error) {
      throw BadValue(fmt::format("compare.variants.{}.set: {}", i, error.what()));
    }
  }
  return panes;
}

}  // namespace

double cameraAspectOf(const Scene& scene, const Rect& area, int gap) {
  return aspectOf(cellsOf(scene, area, gap).back());
}

ViewList makeViews(const Scene& scene, Assets& assets, const Rect& area, int gap, const ViewList* earlier) {
  const Layout layout = scene.view.layout;
  const ViewKind mainKind = layout == Layout::observer ? ViewKind::observer : ViewKind::camera;
  const std::vector<Pane> variants =
      variantsOf(scene, mainKind, [&](Scene& s) { pinCamera(s, assets, aspectOf(area)); });
  const bool wiped = isWiped(scene);
  const std::vector<Rect> cells = cellsOf(scene, area, gap);

  const auto frameOf = [&](const Scene& shown, const Rect& cell, const Frame* before) {
    return std::make_shared<const Frame>(resolve(shown, assets, {cell.width, cell.height}, {.earlier = before}));
  };
  ViewList list{.frame = frameOf(scene, cells.back(), earlier != nullptr ? earlier->frame.get() : nullptr)};
  const auto nextViewsFrame = [&](const Scene& shown, const Rect& cell) {
    const std::size_t next = list.views.size();
    return frameOf(shown, cell,
                   earlier != nullptr && next < earlier->views.size() ? earlier->views[next].frame.get() : nullptr);
  };
  const auto add = [&](ViewKind kind, const Rect& cell, std::string title, const std::shared_ptr<const Frame>& frame) {
    list.views.push_back({kind, cell, cell, std::move(title), frame});
    if (kind == ViewKind::observer) list.views.back().viewpoint = viewpointOf(*frame, {cell.width, cell.height});
  };

  if (layout == Layout::split) add(ViewKind::observer, cells[0], "", list.frame);
  if (layout == Layout::texture) add(ViewKind::texture, cells[0], "", list.frame);
  for (int i = 0; layout == Layout::four && i < 3; ++i) {
    constexpr std::array kPresets{Preset::top, Preset::side, Preset::front};
    constexpr std::array kTitles{"Top", "Side", "Front"};
    add(ViewKind::camera, cells[i], kTitles[i],
        nextViewsFrame(orthographicView(scene, kPresets[i], *list.frame, aspectOf(cells[i])), cells[i]));
    list.views.back().fixed = true;
  }

  if (variants.empty()) add(mainKind, cells.back(), "", list.frame);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const Rect& cell = wiped ? cells.back() : cells[cells.size() - variants.size() + i];
    add(mainKind, cell, variants[i].title, nextViewsFrame(variants[i].scene, cell));
    if (!wiped) continue;
    const Vec2& wipe = scene.compare.wipe;
    const std::array<double, 4> edges{0, wipe.x, std::max(wipe.x, wipe.y), 1};
    const int left = static_cast<int>(cell.width * edges[i]);
    const int right = i + 1 == variants.size() ? cell.width : static_cast<int>(cell.width * edges[i + 1]);
    list.views.back().visible = {cell.x + left, cell.y, right - left, cell.height};
  }
  return list;
}

}  // namespace pinhole
