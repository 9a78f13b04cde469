#include "app/figure.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/svg.h"
#include "overlay/shader_readouts.h"
#include "render/hidden_lines.h"
#include "ui/ui.h"

namespace pinhole {

namespace {

/// The pale grey of a wireframe that has no colour of its own is lost on a white slide. Returns whether there was one.
bool darkenPlainWires(Scene& scene, const Frame& frame) {
  if (scene.shading.mode != ShadingMode::wireframe) return false;
  const auto plain = [](const ResolvedMaterial& material) { return material.diffuse == Vec3(kPlainGrey); };
  bool found = false;
  for (const Instance& instance : frame.instances) {
    if (instance.object == kGroundObject || frame.scene.objects[instance.object].material.diffuse ||
        !std::ranges::all_of(instance.materials, plain))
      continue;
    scene.objects[instance.object].material.diffuse = Vec3(kLightPalette.text);
    found = true;
  }
  return found;
}

}  // namespace

void ImGuiRenderer::prepare(const ui::ThemeSettings& settings) {
  theme_.makeCurrent();
  if (theme_.changesFonts(settings)) backend_.reset();
  if (!backend_) backend_.emplace();
  theme_.apply(settings);
  gl::ImGuiBackend::newFrame();
}

void ImGuiRenderer::drop() {
  theme_.makeCurrent();
  backend_.reset();
}

ViewStyle FigureOptions::look() const {
  const double growing = std::max(1.0, std::sqrt(static_cast<double>(size.x) * size.y / (1280 * 720)));
  return {.scale = std::min(scale.value_or(growing), 8.0), .light = light, .clear = clear};
}

Framing FigureOptions::framing() const {
  return {{0, 0, size.x, size.y}, static_cast<int>(4 * look().scale)};
}

void Figure::adopt(const Document& document) {
  font_ = document.font;
  renderer_.alwaysReadVariables(usesShaderVariables(document));
}

void Figure::drawViews(const Scene& scene, const Hold& hold, bool withoutStrokes) {
  Programs& programs = renderer_.gpu().programs;
  if (programs.edit(scene.shaders)) renderer_.invalidate();
  if (!programs.error().empty()) throw std::runtime_error(programs.error());
  gl::ensure(target_, {options_.size});
  ViewStyle look = options_.look();
  look.hold = hold;
  const Framing framing = options_.framing();
  views_ = makeViews(scene, assets_, framing.area, framing.gap);
  if (Scene inked = scene; options_.clear && darkenPlainWires(inked, *views_.frame)) {
    views_ = makeViews(inked, assets_, framing.area, framing.gap);
  }
  withhold(views_, hold);
  ViewStyle drawn = look;
  drawn.withoutStrokes = withoutStrokes;
  renderer_.draw(views_, drawn);
  if (const std::string error = renderer_.stoppedLoop(); !error.empty()) throw std::runtime_error(error);
  overlays_ = renderer_.overlays(views_, look);
  for (std::size_t i = 0; scene.pick.handle != Handle::none && i < overlays_.size(); ++i) {
    drawGrips(views_.views[i], look, std::nullopt, overlays_[i].top);
  }
  for (std::size_t i = 0; i < overlays_.size(); ++i) withhold(overlays_[i], views_.views[i], hold);
}

void Figure::present(const Scene& scene, const std::vector<Overlay>& overlays) {
  const Vec3& background = views_.frame->background;
  const bool alone = (scene.view.layout == Layout::camera || scene.view.layout == Layout::model) &&
                     scene.compare.mode == CompareMode::off;
  const Vec3 surround = alone ? background : glm::mix(background, Vec3(background.y > 0.5 ? 0.6 : 0), 0.5);
  renderer_.present(views_, overlays, target_->framebuffer(), options_.size,
                    backdropOf(options_.light ? Vec3(1) : surround, options_.look()));
}

bool Figure::beginLabels(const Scene& scene) {
  const auto wordless = [](const Overlay& o) {
    return o.title.empty() && o.prompt.empty() && o.legend.empty() && o.top.labels.empty();
  };
  if (std::ranges::all_of(overlays_, wordless)) return false;  // A plain picture does not wait for fonts.
  if (!theme_) imguiRenderer_.emplace(theme_.emplace());
  const std::string text = ui::unusualCharactersOf({}, scene);
  imguiRenderer_->prepare({.scale = options_.look().scale, .fonts = assets_.fonts(font_, text), .text = text});
  ImGui::GetIO().DisplaySize = ui::im(Vec2(options_.size));
  ImGui::NewFrame();
  return true;
}

const gl::Target& Figure::drawWithoutWords(const Scene& scene, const Hold& hold) {
  drawViews(scene, hold);
  present(scene, overlays_);
  return *target_;
}

Image Figure::draw(const Scene& scene, const Hold& hold) {
  drawWithoutWords(scene, hold);
  if (beginLabels(scene)) {
    for (std::size_t i = 0; i < overlays_.size(); ++i) {
      const auto labels = ui::placeLabels(*theme_, views_.views[i], overlays_[i], options_.look());
      for (const ui::PlacedLabel& label : labels) {
        if (!options_.light || views_.views[i].kind != ViewKind::camera) break;
        // Its translucent plate may lie on the white beside the picture.
        const Color plate(Vec3(ui::plateColorOf(views_.views[i], options_.look())), 1);
        ImGui::GetBackgroundDrawList()->AddRectFilled(ui::im(label.low), ui::im(label.high), ui::packed(plate),
                                                      4 * theme_->scale());
      }
      ui::drawLabels(*ImGui::GetBackgroundDrawList(), *theme_, views_.views[i], overlays_[i], options_.look(), labels);
    }
    ImGui::Render();
    gl::ImGuiBackend::draw(target_->framebuffer());
  }
  return imageOf(*target_);
}

std::string Figure::drawSvg(const Scene& scene, const Hold& hold) {
  drawViews(scene, hold, true);
  present(scene, std::vector<Overlay>(overlays_.size()));
  Svg svg(imageOf(*target_), options_.clear);
  for (std::size_t i = 0; i < overlays_.size(); ++i) {
    const View& view = views_.views[i];
    const Drawing tested{.strokes = visibleStrokesOf(renderer_.gpu(), view, overlays_[i].tested.strokes,
                                                     options_.look(), views_.pictureHeld)};
    svg.addMarks(view, tested, true);
    svg.addMarks(view, overlays_[i].top, false);
  }
  const bool worded = beginLabels(scene);
  for (std::size_t i = 0; i < overlays_.size(); ++i) {
    const View& view = views_.views[i];
    svg.addLabels(
        view, overlays_[i], options_.look(),
        worded ? ui::placeLabels(*theme_, view, overlays_[i], options_.look()) : std::vector<ui::PlacedLabel>());
  }
  if (worded) ImGui::EndFrame();
  return svg.text();
}

Image imageOf(const gl::Target& target) {
  const glm::ivec2 size = target.format().size;
  Image image{size.x, size.y, target.read({0, 0}, size)};
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    const int alpha = image.rgba[i + 3];
    for (std::size_t k = i; alpha != 255 && alpha != 0 && k < i + 3; ++k) {
      image.rgba[k] = static_cast<std::uint8_t>(std::min(255, (image.rgba[k] * 255 + alpha / 2) / alpha));
    }
  }
  return image;
}

std::vector<std::string> modelNoticesOf(const Frame& frame) {
  std::vector<std::string> notices;
  std::set<const Model*> seen;
  for (const Instance& instance : frame.instances) {
    if (!seen.insert(instance.model.get()).second) continue;
    for (const std::string& notice : instance.model->notices) {
      notices.push_back(titleOf(frame.scene.objects[instance.object]) + ": " + notice);
    }
  }
  return notices;
}

std::vector<std::string> textureNoticesOf(const Frame& frame) {
  std::set<std::string> notices;
  const int limit = gl::largestTexture();
  for (const Instance& instance : frame.instances) {
    for (const ResolvedMaterial& paint : instance.materials) {
      if (!paint.texture || std::max(paint.texture->image.width, paint.texture->image.height) <= limit) continue;
      notices.insert(fmt::format("{} is larger than this GPU's {} pixels a side, and is scaled down",
                                 lastPart(paint.texture->file), limit));
    }
  }
  return {notices.begin(), notices.end()};
}

}  // namespace pinhole
