#pragma once

#include "app/opening.h"
#include "gl/imgui_backend.h"
#include "render/renderer.h"
#include "ui/theme.h"

namespace pinhole {

/// The fonts and GL back end of one ImGui context, kept in step.
class ImGuiRenderer {
 public:
  explicit ImGuiRenderer(ui::Theme& theme) : theme_(theme) {}
  ~ImGuiRenderer() { drop(); }
  ImGuiRenderer(const ImGuiRenderer&) = delete;
  ImGuiRenderer& operator=(const ImGuiRenderer&) = delete;

  /// Makes the context current and ready for `ImGui::NewFrame`.
  void prepare(const ui::ThemeSettings& settings);
  void drop();

 private:
  ui::Theme& theme_;
  std::optional<gl::ImGuiBackend> backend_;
};

struct FigureOptions {
  glm::ivec2 size{1280, 720};
  std::optional<double> scale;  ///< Of lines and labels; else they grow with the picture.
  bool clear = false;
  bool light = false;  ///< The observer is light, and what lies around the views white, as suits paper.

  ViewStyle look() const;
  Framing framing() const;
};

/// Draws a scene's views, with their labels and without the interface, to an image. It needs a current context.
class Figure {
 public:
  Figure(AssetStore& assets, const FigureOptions& options) : assets_(assets), options_(options) {}
  Figure(AssetStore& assets, const Document& document, const FigureOptions& options) : Figure(assets, options) {
    adopt(document);
  }

  /// Takes its font, and reads the shaders' variables if it quotes any.
  void adopt(const Document& document);

  /// Throws BadValue for a scene that cannot be drawn, gl::Error for a size that the GPU cannot, and
  /// a runtime_error for a shader that does not compile or does not end.
  Image draw(const Scene& scene, const Hold& hold = {});
  /// The same as an SVG file, whose lines and labels are vectors over the picture.
  std::string drawSvg(const Scene& scene, const Hold& hold = {});
  /// The same without labels, and left on the GPU.
  const gl::Target& drawWithoutWords(const Scene& scene, const Hold& hold);

  Gpu& gpu() { return renderer_.gpu(); }

  /// Of the scene last drawn.
  const ViewList& views() const { return views_; }
  const std::vector<Overlay>& overlays() const { return overlays_; }
  const Measurements& measurements() const { return renderer_.measurements(); }

 private:
  /// Draws the views' pictures, and makes their overlays.
  void drawViews(const Scene& scene, const Hold& hold, bool withoutStrokes = false);
  void present(const Scene& scene, const std::vector<Overlay>& overlays);
  /// Begins an ImGui frame, unless there are no words to set.
  bool beginLabels(const Scene& scene);

  AssetStore& assets_;
  std::string font_;
  FigureOptions options_;
  Renderer renderer_;
  ViewList views_;
  std::vector<Overlay> overlays_;
  std::optional<gl::Target> target_;
  std::optional<ui::Theme> theme_;
  std::optional<ImGuiRenderer> imguiRenderer_;
};

/// What a target holds, with straight alpha.
Image imageOf(const gl::Target& target);

/// The notices of the models that a frame shows, and of textures that the GPU had to scale down.
std::vector<std::string> modelNoticesOf(const Frame& frame);
std::vector<std::string> textureNoticesOf(const Frame& frame);

}  // namespace pinhole
