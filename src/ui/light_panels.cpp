#include "ui/light_panels.h"

#include <fmt/format.h>

#include "ui/widgets.h"

namespace pinhole::ui {

void lightsSection(const PanelContext& c) {
  const Scene& scene = c.scene();
  rowLabel(c, "Light");
  for (int i = 0; i < std::ssize(scene.lights); ++i) {
    if (button(c, std::to_string(i), 0, i == scene.pick.light)) {
      c.edit([&](Scene& edited) { std::tie(edited.pick.light, edited.pick.handle) = std::pair(i, Handle::light); });
    }
    ImGui::SameLine();
  }
  if (scene.lights.size() < kMaxLights && button(c, "+")) {
    c.edit([](Scene& edited) { edited.lights.push_back({.position = Vec3(1, 1, 0), .color = Vec3(0.4)}); });
    c.edit([](Scene& edited) { edited.pick.light = static_cast<int>(edited.lights.size()) - 1; });
  }
  if (scene.lights.size() < kMaxLights) ImGui::SameLine();
  if (button(c, "−") && scene.pick.light < std::ssize(scene.lights)) {
    c.edit([](Scene& edited) { edited.lights.erase(edited.lights.begin() + edited.pick.light); });
  }
  const std::string light = fmt::format("lights.{}.", scene.pick.light);
  fields(c, light, {"type", "position", "color", "intensity"});
  const LightType type =
      scene.pick.light < std::ssize(scene.lights) ? scene.lights[scene.pick.light].type : LightType::directional;
  if (type != LightType::directional) field(c, light + "attenuation");
  if (type == LightType::spot) fields(c, light, {"direction", "inner", "outer"});
  fields(c, "", {"ambient", "background"});
  toggles(c, {"shading.ambient", "shading.diffuse", "shading.specular"});
}

void techniqueSections(const PanelContext& c, const std::string& material) {
  const Scene& scene = c.scene();
  const bool pbr = scene.shading.mode == ShadingMode::pbr;
  if (section(c, "Highlights and emission")) {
    if (pbr) {
      fields(c, material, {"metallic", "roughness"});
      field(c, "shading.term");
    } else {
      field(c, "shading.specular_model");
      fields(c, material, {"shininess", "specular_map"});
    }
    field(c, material + "emission");
  }
  if (section(c, "Linear light and sRGB")) {
    field(c, "shading.srgb");
    if (scene.shading.srgb) field(c, "shading.decode");
  }
  if (section(c, "Normal mapping")) {
    fields(c, material, {"normal_map", "height_map", "bump"});
    fields(c, "shading.", {"tangent_matrix", "flip_bitangent"});
    readout(c, "normal_map");
  }
  if (section(c, "Shadow mapping")) {
    fields(c, "shadow.", {"show", "method", "light"});
    if (scene.shadow.show && scene.shadow.method == ShadowMethod::map) {
      fields(c, "shadow.", {"resolution", "bias", "filter", "radius"});
      fields(c, "", {"show.light_frustum", "view.picture"});
      readout(c, "shadow_map");
    }
  }
  if (!section(c, "Environment mapping")) return;
  field(c, "environment.sky");
  if (scene.environment.sky == Sky::none) return;
  if (!pbr) field(c, material + "reflectivity");
  fields(c, "environment.", {"intensity", "size"});
  toggles(c, {"environment.show", "environment.drop_translation", "show.sky_cube"});
  readout(c, "reflection");
}

}  // namespace pinhole::ui
