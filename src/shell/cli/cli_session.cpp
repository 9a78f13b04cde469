#include "shell/cli/cli_session.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/load.h"
#include "app/saver.h"
#include "app/shader_folder.h"
#include "overlay/shader_readouts.h"
#include "pipeline/diagnosis.h"
#include "pipeline/studio.h"
#include "platform/executor.h"
#include "scene/document_json.h"
#include "shell/desktop/system.h"
#include "shell/native/native.h"

namespace pinhole::cli {

namespace {

void tellOfUnknownReadouts(const Document& document) {
  std::vector<std::string_view> names;
  for (const ReadoutInfo& readout : allReadouts()) names.push_back(readout.name);
  for (const Step& step : document.steps) {
    for (const std::string& name : step.hold.names) {
      if (findReadout(name) == nullptr && findField(name) == nullptr)
        printNotice(fmt::format("hold: \"{}\" is neither a readout nor a key", name));
    }
    for (const std::string& name : step.readouts) {
      if (findReadout(name) != nullptr) continue;
      printNotice(fmt::format("unknown readout \"{}\"; the nearest known one is \"{}\"", name, nearestTo(name, names)));
    }
  }
}

/// The first picture also pays for the targets' memory, for starting the driver's compiler, and for glTF's sky.
void warmUp(Figure& figure, const SceneOptions& options) {
  const Patch& set = options.start.set;
  Patch sampling;
  std::ranges::copy_if(set, std::back_inserter(sampling), [](const Assignment& a) { return a.key == "antialias"; });
  Scene scene{.objects = {{.model = "builtin:triangle"}}};
  if (!options.files.empty() && endsIn(options.files.front(), {".glb", ".gltf"})) lightAsGltf(scene);
  figure.draw(patched(scene, sampling));
}

}  // namespace

Headless::Headless(bool core) {
  try {
    surfaceless_.emplace(core);
  } catch (const gl::Error& first) {
    try {
      window_.emplace(glm::ivec2(16), core);
    } catch (const gl::Error& second) {
      throw gl::Error(
          fmt::format("nothing to draw with: {}, and {}. On Debian and Ubuntu the packages libegl1 and "
                      "libgl1-mesa-dri draw without a display or a GPU.",
                      first.what(), second.what()));
    }
  }
}

CliSession::CliSession(const SceneOptions& options, Needs needs, bool clear)
    : format{options.size, options.scale, clear} {
  Progress progress;
  auto reading = startTask([&] { return load(diskStorage(), {.open = OpenRequest{options.files}}, progress).opened; });
  try {
    if (needs != Needs::nothing) context.emplace(options.core);
    if (needs == Needs::figure) figure.emplace(assets, format);
    if (figure && !reading.ready()) warmUp(*figure, options);
  } catch (const gl::Error&) {
    progress.cancel = true;
    throw;
  }
  Opened opened = reading.get();
  for (const std::string& notice : opened.notices) printNotice(notice);
  tellOfUnknownReadouts(opened.document);
  if (!options.shaderFolder.empty()) {
    shaderFiles = prepareShaderFolder(diskStorage(), options.shaderFolder);
    for (const std::string& file : shaderFiles) readShaderFile(diskStorage(), file, opened.document.base.shaders);
  }
  try {
    session = startSession(std::move(opened), options.start, assets, format.framing());
  } catch (const BadValue& error) {
    throw UsageError(error.what());
  }
}

void CliSession::refuseToReplace(const std::string& output) const {
  std::set<std::string> inputs = assets.openedFiles();
  inputs.insert(shaderFiles.begin(), shaderFiles.end());
  inputs.insert(session.chosen.begin(), session.chosen.end());
  pinhole::refuseToReplace(diskStorage(), output, inputs);
}

std::string CliSession::packedText(const Patch& set, OutsideFiles outside) const {
  Document whole = session.step ? session.document : session.saved();
  for (std::size_t i = 0; i < whole.steps.size(); ++i) {
    overwrite(whole.steps[i].set, set);
    if (!whole.steps[i].reveal.empty()) overwrite(whole.steps[i].reveal, set);
    sceneOfStep(whole, i, true);  // Throws where one is unsound.
  }
  Progress progress;
  const Packed packed = pack(diskStorage(), {whole, session.chosen, outside}, progress);
  if (!packed.outside.empty()) {
    throw std::runtime_error(
        fmt::format("nothing was written, since this uses files from outside its own folder:\n  {}\n"
                    "Add --outside pack to put them in, or --outside omit to leave them out.",
                    fmt::join(packed.outside, "\n  ")));
  }
  printNotice(contentsOf(packed));
  return formatDocument(packed.document, {});
}

void printNotice(const std::string& notice) {
  os::report("notice: " + notice);
}

void NoticePrinter::print(const Frame& frame, const Measurements& measured) {
  std::vector<std::string> findings;
  const auto add = [&](std::string_view key, const Diagnosis& diagnosis) {
    for (const Finding& finding : diagnosis) findings.push_back(fmt::format("{}: {}", key, finding.sentence));
  };
  for (std::size_t i = 0; i < frame.scene.objects.size(); ++i)
    add(fmt::format("objects.{}.matrix", i), diagnoseWorld(frame.scene.objects[i]));
  add("camera.view_matrix", diagnoseView(frame));
  add("camera.projection_matrix", diagnoseProjection(frame));
  for (const auto& notices :
       {modelNoticesOf(frame), textureNoticesOf(frame), frame.notices, shaderNoticesOf(frame, measured), findings}) {
    for (const std::string& notice : notices) {
      if (told_.insert(notice).second) printNotice(notice);
    }
  }
}

}  // namespace pinhole::cli
