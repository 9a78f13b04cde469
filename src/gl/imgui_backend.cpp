#include "gl/imgui_backend.h"

#include <glad/gles2.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "gl/context.h"

namespace pinhole::gl {

ImGuiBackend::ImGuiBackend() {
  ImGui_ImplOpenGL3_Init(isEs() ? "#version 300 es" : "#version 330 core");
}

ImGuiBackend::~ImGuiBackend() {
  ImGui_ImplOpenGL3_Shutdown();
}

void ImGuiBackend::newFrame() {
  ImGui_ImplOpenGL3_NewFrame();
}

void ImGuiBackend::draw(unsigned framebuffer) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  // The back end restores the program that it finds in use, which fails if that one has been deleted meanwhile.
  glUseProgram(0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace pinhole::gl
