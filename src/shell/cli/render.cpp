
#include <fmt/format.h>

#include "app/app.h"
#include "app/handout.h"
#include "platform/paths.h"
#include "shell/cli/cli_session.h"
#include "shell/native/native.h"

namespace pinhole::cli {

namespace {

/// `out.png` becomes `out-07.png`.
std::string numbered(const std::string& file, std::size_t number, int digits) {
  const std::string ending = nameOf(pathOf(file).extension());
  return fmt::format("{}-{:0{}}{}", file.substr(0, file.size() - ending.size()), number, digits, ending);
}

/// The whole application, with no window and no memory of earlier runs.
Image screenshot(const SceneOptions& options) {
  ThreadedPlatform platform{diskStorage()};
  App app(platform, {options.size, options.scale.value_or(1)});
  app.neverPrepare();
  if (options.start.answered) app.showAsWritten();
  Workspace& workspace = app.workspace();
  workspace.preferences.tourOffered = true;
  workspace.loader.start({options.files}, options.start, options.shaderFolder);
  const gl::Target target({options.size});
  // The clock stands still. Tables and windows take a few frames to find their sizes.
  for (int frame = 0; frame < 4; frame += app.awaitsSurfaces() ? 0 : 1) {
    workspace.settle();
    app.update(0);
    app.frame(0, target.framebuffer());
  }
  for (const ui::Message& message : workspace.status.messages) {
    if (message.error) throw std::runtime_error(message.text);
  }
  return imageOf(target);
}

/// Encodes and writes one picture while the next is drawn.
class PictureWriter {
 public:
  void write(const std::string& file, Image image, bool alpha) {
    finish();
    writing_ = startTask([=, image = std::move(image)] { diskStorage().write(file, encodePng(image, alpha)); });
  }

  /// Throws if the last one could not be written.
  void finish() {
    if (writing_.valid()) writing_.get();
  }

 private:
  Task<void> writing_;
};

void renderWith(PictureWriter& writer, const SceneOptions& scene, const RenderOptions& options) {
  const std::string ending = lowerCase(nameOf(pathOf(options.output).extension()));
  const bool vectors = ending == ".svg";
  const bool picture = vectors || ending == ".png" || (ending.empty() && !options.output.empty());
  if (!picture && ending != ".html" && ending != ".json") {
    throw UsageError(
        "-o: the name must end in .png or .svg, in .html for a handout, or in .json for a file with its models inside");
  }
  if (options.withUi && (vectors || !picture)) throw UsageError("--with-ui needs a name that ends in .png");
  if (!picture && (options.clear || options.frames > 0)) {
    throw UsageError("--clear and --frames need a name that ends in .png or .svg");
  }
  if (options.answers && ending != ".html") throw UsageError("--answers needs a name that ends in .html");
  using Needs = CliSession::Needs;
  CliSession cli(scene, picture ? Needs::figure : ending == ".html" ? Needs::context : Needs::nothing, options.clear);
  const Document& document = cli.session.document;
  if (document.steps.empty() && (options.allSteps || ending == ".html")) {
    throw UsageError(fmt::format("{} needs a lesson", options.allSteps ? "--all-steps" : "a handout"));
  }
  if (!picture) {
    const ui::Answers answers =
        options.answers.value_or(scene.start.answered ? ui::Answers::shown : ui::Answers::folded);
    const std::string text = ending == ".html" ? handoutOf(document, scene.start.set, cli.assets, cli.format, answers)
                                               : cli.packedText(scene.start.set, options.outside);
    cli.refuseToReplace(options.output);
    return diskStorage().write(options.output, text);
  }

  Figure& figure = *cli.figure;
  figure.adopt(document);
  NoticePrinter notices;
  const auto write = [&](const std::string& file, const Scene& shown, const SceneOptions& as) {
    if (vectors) {
      const std::string svg = figure.drawSvg(shown);
      notices.print(*figure.views().frame);
      cli.refuseToReplace(file);
      return diskStorage().write(file, svg);
    }
    Image image = figure.draw(shown);  // Also with the interface, since it is what refuses a scene that is at fault.
    notices.print(*figure.views().frame, figure.measurements());
    if (options.withUi) image = screenshot(as);
    cli.refuseToReplace(file);
    writer.write(file, std::move(image), options.clear);
  };

  SceneOptions each = scene;
  const PinCamera pin = pinFor(cli.assets, cli.format.framing());
  if (options.allSteps) {
    for (std::size_t i = 0; i < document.steps.size(); ++i) {
      each.start.step = static_cast<int>(i) + 1;
      write(numbered(options.output, i + 1, 2),
            patched(sceneOfStep(document, i, scene.start.answered, pin), scene.start.set, pin), each);
    }
  } else if (options.frames > 0) {
    for (int i = 0; i < options.frames; ++i) {
      const Assignment time{"animation.time", Vec4(cli.session.scene.animation.time + i / options.fps, 0, 0, 0)};
      each.start.set.push_back(time);
      write(numbered(options.output, i + 1, 4), patched(cli.session.scene, {time}), each);
    }
  } else {
    write(options.output, cli.session.scene, scene);
  }
}

}  // namespace

void render(const SceneOptions& scene, const RenderOptions& options) {
  PictureWriter writer;
  renderWith(writer, scene, options);
  writer.finish();
}

}  // namespace pinhole::cli
