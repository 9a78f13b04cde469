#pragma once

// Dear ImGui's GL back end.

namespace pinhole::gl {

/// Dear ImGui's own GL back end, for the current ImGui context.
class ImGuiBackend {
 public:
  ImGuiBackend();
  ~ImGuiBackend();
  ImGuiBackend(const ImGuiBackend&) = delete;
  ImGuiBackend& operator=(const ImGuiBackend&) = delete;

  static void newFrame();
  /// Draws what `ImGui::Render` made.
  static void draw(unsigned framebuffer);
};

}  // namespace pinhole::gl
