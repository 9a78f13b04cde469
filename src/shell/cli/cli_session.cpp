#include "shell/cli/cli_session.h"

#include <algorithm>
#include <future>

#include <fmt/format.h>

#include "app/shader_folder.h"
#include "overlay/readout.h"
#include "shell/desktop/system.h"
#include "shell/native/native.h"

namespace pinhole::cli {

namespace {

void tellOfUnknownReadouts(const Document& document) {
  std::vector<std::string_view> names;
  for (const ReadoutInfo& readout : allReadouts()) names.push_back(readout.name);
  for (const Step& step : document.steps) {
    for (const std::string& name : step.readouts) {
      if (findReadout(name) != nullptr) continue;
      printNotice(fmt::format("unknown readout \"{}\"; the nearest known one is \"{}\"", name, nearestTo(name, names)));
    }
  }
}

/// The first picture also pays for the targets' memory and for starting the driver's compiler.
void warmUp(Figure& figure, const Patch& set) {
  Patch sampling;
  std::ranges::copy_if(set, std::back_inserter(sampling), [](const Assignment& a) { return a.key == "antialias"; });
  figure.draw(patched({.objects = {{.model = "builtin:triangle"}}}, sampling));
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

CliSession::CliSession(const SceneOptions& options, const RenderOptions* pictures)
    : format{options.size, options.scale, pictures != nullptr && pictures->clear} {
  Progress progress;
  auto reading = std::async(std::launch::async, [&] { return readFiles(diskStorage(), options.files, progress); });
  try {
    context.emplace(options.core);
    if (pictures != nullptr) figure.emplace(assets, format);
    if (figure && reading.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      warmUp(*figure, options.start.set);
  } catch (const gl::Error&) {
    progress.cancel = true;
    throw;
  }
  Opened opened = reading.get();
  for (const std::string& notice : opened.notices) printNotice(notice);
  tellOfUnknownReadouts(opened.document);
  if (!options.shaderFolder.empty()) {
    for (const std::string& file : prepareShaderFolder(diskStorage(), options.shaderFolder))
      readShaderFile(diskStorage(), file, opened.document.base.shaders);
  }
  try {
    session = startSession(std::move(opened), options.start, assets, format.framing());
  } catch (const BadValue& error) {
    throw UsageError(error.what());
  }
}

void printNotice(const std::string& notice) {
  os::report("notice: " + notice);
}

void NoticePrinter::print(const Frame& frame) {
  for (const auto& notices : {modelNoticesOf(frame), textureNoticesOf(frame), frame.notices}) {
    for (const std::string& notice : notices) {
      if (told_.insert(notice).second) printNotice(notice);
    }
  }
}

}  // namespace pinhole::cli
