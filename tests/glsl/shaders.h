#pragma once

#include <fmt/format.h>

#include "glsl/program_source.h"
#include "render/pictures.h"

namespace pinhole {

/// Runs edited shaders on the triangle of Stage100, with its middle pixel probed.
class Edited : public Pictures {
 protected:
  static Scene sceneOf(const ShaderEdits& edits, const std::string& set = "") {
    Scene scene = staged("view.shader=1; probe.show=true;" + set);
    scene.shaders = edits;
    return scene;
  }

  glsl::ShaderTrace pixelTraceOf(const Scene& scene) {
    shotOf(scene);
    const auto trace = figure_->measurements().pixelVariables;
    if (!trace) throw std::runtime_error("no fragment");
    return *trace;
  }

  /// Line 1 of the file declares the output `color`.
  glsl::ShaderTrace run(const std::string& fragmentShader, const std::string& set = "") {
    return pixelTraceOf(sceneOf({{"phong.frag", "out vec4 color;\n" + fragmentShader}}, set));
  }

  /// Each value as `LINE NAME=VALUE`, without that of `color`.
  static std::vector<std::string> storyOf(const glsl::ShaderTrace& trace) {
    std::vector<std::string> story;
    for (const glsl::VariableValue& value : trace.values) {
      if (value.name != "color") story.push_back(fmt::format("{} {}={}", value.place.line, value.name, value.text()));
    }
    for (const glsl::Note& note : trace.notes) story.push_back(fmt::format("{} {}", note.place.line, note.text));
    return story;
  }

  static std::vector<double> numbersOf(const glsl::ShaderTrace& trace, const std::string& name) {
    const glsl::VariableValue* value = glsl::variableNameOf("pixel." + name).value().in(trace);
    if (value == nullptr) throw std::runtime_error("no value of " + name);
    return value->numbers;
  }

  std::string errorOf(const Scene& scene) {
    try {
      shotOf(scene);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return {};
  }
};

}  // namespace pinhole
