#include "app/figure.h"

#include <algorithm>

#include <fmt/format.h>

#include "overlay/shader_readouts.h"
#include "ui/ui.h"

namespace pinhole {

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
  return {.scale = std::min(scale.value_or(growing), 8.0), .clear = clear};
}

Framing FigureOptions::framing() const {
  return {{0, 0, size.x, size.y}, static_cast<int>(4 * look().scale)};
}

void Figure::adopt(const Document& document) {
  font_ = document.font;
  renderer_.alwaysReadVariables(usesShaderVariables(document));
}

Image Figure::draw(const Scene& scene, const Hold& hold) {
  Programs& programs = renderer_.gpu().programs;
  if (programs.edit(scene.shaders)) renderer_.invalidate();
  if (!programs.error().empty()) throw std::runtime_error(programs.error());
  const gl::Target& target = gl::ensure(target_, {options_.size});
  const ViewStyle look = options_.look();
  const Framing framing = options_.framing();
  views_ = makeViews(scene, assets_, framing.area, framing.gap);
  withhold(views_, hold);
  renderer_.draw(views_, look);
  if (const std::string error = renderer_.stoppedLoop(); !error.empty()) throw std::runtime_error(error);
  std::vector<Overlay> overlays = renderer_.overlays(views_, look);
  for (std::size_t i = 0; scene.pick.handle != Handle::none && i < overlays.size(); ++i) {
    drawGrips(views_.views[i], look, std::nullopt, overlays[i].top);
  }
  for (std::size_t i = 0; i < overlays.size(); ++i) withhold(overlays[i], views_.views[i], hold);
  const bool alone = scene.view.layout == Layout::camera && scene.compare.mode == CompareMode::off;
  const Vec3 surround =
      alone ? scene.background : glm::mix(scene.background, Vec3(scene.background.y > 0.5 ? 0.6 : 0), 0.5);
  renderer_.present(views_, overlays, target.framebuffer(), options_.size, backdropOf(surround, look));
  drawLabels(scene, overlays);
  return imageOf(target);
}

void Figure::drawLabels(const Scene& scene, const std::vector<Overlay>& overlays) {
  const auto wordless = [](const Overlay& o) {
    return o.title.empty() && o.prompt.empty() && o.legend.empty() && o.top.labels.empty();
  };
  if (std::ranges::all_of(overlays, wordless)) return;  // A plain picture does not wait for fonts.
  if (!theme_) imguiRenderer_.emplace(theme_.emplace());
  const std::string text = ui::unusualCharactersOf({}, scene);
  imguiRenderer_->prepare({.scale = options_.look().scale, .fonts = assets_.fonts(font_, text), .text = text});
  ImGui::GetIO().DisplaySize = ui::im(Vec2(options_.size));
  ImGui::NewFrame();
  for (std::size_t i = 0; i < overlays.size(); ++i) {
    const auto labels = ui::placeLabels(*theme_, views_.views[i], overlays[i], options_.look());
    ui::drawLabels(*ImGui::GetBackgroundDrawList(), *theme_, views_.views[i], overlays[i], options_.look(), labels);
  }
  ImGui::Render();
  gl::ImGuiBackend::draw(target_->framebuffer());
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
