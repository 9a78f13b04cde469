#include <algorithm>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "app/text_file.h"
#include "platform/paths.h"
#include "shell/cli/homework.h"
#include "shell/desktop/system.h"
#include "shell/native/native.h"
#include "ui/host.h"

namespace pinhole::cli {

namespace {

constexpr int kLargestSide = 16384;

/// The words of the command line, before they are understood.
struct Words {
  SceneOptions scene;
  std::vector<std::string> set;
  std::string size;
  std::string point;
  std::string vertex;
  std::string normal;
  std::string pixel;
};

void addSceneOptions(CLI::App& command, Words& words) {
  command.add_option("FILE", words.scene.files, "A model, a scene or lesson (.json), builtin:NAME or lesson:NAME")
      ->type_name("");
  command.add_option("--set", words.set, "Change a value; repeatable, applied last and in order. See: pinhole keys")
      ->option_text("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--size", words.size, "In pixels (default 1280x720)")->type_name("WxH");
  command.add_option("--step", words.scene.start.step, "A lesson's step, from 1")->type_name("N");
  command.add_flag("--answer", words.scene.start.answered, "Show that step with its question answered");
  command
      .add_option("--shaders", words.scene.shaderFolder,
                  "Take shaders from this folder; an empty one is given the built-in ones")
      ->type_name("DIR");
  command.add_flag("--core", words.scene.core, "Use a desktop OpenGL core context instead of OpenGL ES");
}

void addOutsideOption(CLI::App& command, OutsideFiles& outside) {
  const auto take = [&outside](const std::string& word) {
    outside = word == "pack" ? OutsideFiles::pack : OutsideFiles::omit;
  };
  command
      .add_option_function<std::string>("--outside", take,
                                        "Pack or omit the files that a scene uses from outside its own folder")
      ->option_text("pack|omit")
      ->check(CLI::IsMember({"pack", "omit"}));
}

Vec4 numbersOf(const char* option, std::string_view text, int count, bool whole = false) {
  try {
    const Vec4 numbers = parseNumbers(text, count);
    if (glm::length(numbers) > (whole ? 1e9 : kLargestNumber)) throw BadValue("too large");
    if (whole && numbers != glm::floor(numbers)) throw BadValue("expected whole numbers");
    return numbers;
  } catch (const BadValue& error) {
    throw UsageError(fmt::format("{}: {}", option, error.what()));
  }
}

glm::ivec2 sizeOf(const std::string& text) {
  const auto sides = split(text, "xX");
  if (sides.size() != 2) throw UsageError(fmt::format("--size: expected WxH, such as 1920x1080, not \"{}\"", text));
  const glm::ivec2 size(numbersOf("--size", sides[0], 1, true).x, numbersOf("--size", sides[1], 1, true).x);
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kLargestSide) {
    throw UsageError(fmt::format("--size: each side must be from 1 to {}", kLargestSide));
  }
  return size;
}

SceneOptions sceneOf(const Words& words) {
  SceneOptions scene = words.scene;
  if (!words.size.empty()) scene.size = sizeOf(words.size);
  for (const std::string& text : words.set) {
    if (trimmed(std::string_view(text).substr(0, text.find('='))) == "ui.scale") {
      scene.scale = numbersOf("ui.scale", text.substr(text.find('=') + 1), 1).x;
      if (*scene.scale < ui::kSmallestScale || *scene.scale > ui::kLargestScale) {
        throw UsageError(fmt::format("ui.scale: expected {} to {}", ui::kSmallestScale, ui::kLargestScale));
      }
      continue;
    }
    try {
      scene.start.set.push_back(parseAssignment(text));
    } catch (const BadValue& error) {
      throw UsageError(error.what());
    }
  }
  mapSources(scene.start.set, [](const Source& source) {
    return source.name.starts_with(kPackedPrefix) ? source.name : diskStorage().absolute(source.name);
  });
  return scene;
}

TraceOptions traceOptionsOf(const Words& words) {
  TraceOptions options;
  if (!words.point.empty()) options.point = numbersOf("--point", words.point, 3);
  if (!words.normal.empty()) options.normal = numbersOf("--normal", words.normal, 3);
  if (!words.pixel.empty()) options.pixel = numbersOf("--pixel", words.pixel, 2, true);
  if (!words.vertex.empty()) {
    const double vertex = numbersOf("--vertex", words.vertex, 1).x;
    if (vertex < 0 || vertex > 2e9 || vertex != std::floor(vertex))
      throw UsageError("--vertex: expected a whole number from 0");
    options.vertex = static_cast<int>(vertex);
  }
  if (!options.point && !options.pixel && !options.vertex)
    throw UsageError("trace needs --point X,Y,Z or --pixel X,Y or --vertex N");
  if (options.normal == Vec3(0)) throw UsageError("--normal: needs a direction");
  return options;
}

/// Whether a message, which starts with a key, is about a part of the scene that `set` changes.
bool isAbout(std::string_view message, const Patch& set) {
  return std::ranges::any_of(set, [&](const Assignment& a) { return message.starts_with(split(a.key, ".")[0]); });
}

void window(const SceneOptions& scene) {
  // What is wrong inside a file is shown in the window. A mistyped name or command is answered where it was typed.
  for (const std::string& file : scene.files) {
    if (file.starts_with(kLessonPrefix)) {
      builtinLesson(file.substr(kLessonPrefix.size()));
    } else if (!file.starts_with(kBuiltinPrefix)) {
      diskStorage().open(file, UINT64_MAX);
    }
  }
  runWindow(scene);
}

int run(std::vector<std::string> arguments) {
  CLI::App app("Pinhole shows the rendering pipeline at work. With no command it opens the window.", "pinhole");
  app.set_version_flag("--version", "Pinhole " PINHOLE_VERSION);
  app.footer(
      "Examples:\n"
      "  pinhole model.obj\n"
      "  pinhole lesson:tour\n"
      "  pinhole render builtin:teapot -o teapot.png --set shading.mode=gouraud\n"
      "  pinhole trace --point 0,1,0 --set camera.eye=18,8,0 --set camera.at=10,2,0\n\n"
      "Exit status: 0 done, 1 bad input or failure, 2 bad usage.");
  app.require_subcommand(0, 1);
  Words words;
  addSceneOptions(app, words);

  RenderOptions rendering;
  CLI::App& renderCommand = *app.add_subcommand("render", "Write a picture; needs no display");
  addSceneOptions(renderCommand, words);
  renderCommand
      .add_option("-o,--output", rendering.output,
                  "A .png picture or .svg figure; a lesson's .html handout; a .json file with its models inside")
      ->type_name("OUT")
      ->required();
  auto* withUi = renderCommand.add_flag("--with-ui", rendering.withUi, "Draw the whole window");
  renderCommand.add_flag("--clear", rendering.clear, "Leave the background transparent")->excludes(withUi);
  auto* allSteps =
      renderCommand.add_flag("--all-steps", rendering.allSteps, "Write each step of a lesson: OUT-01.png, ...");
  allSteps->excludes("--step");
  renderCommand.add_option("--frames", rendering.frames, "Write so many frames of the animation: OUT-0001.png, ...")
      ->option_text("N")
      ->check(CLI::Range(1, 9999))
      ->excludes(allSteps);
  renderCommand.add_option("--fps", rendering.fps, "Frames to a second of the animation (default 30)")
      ->option_text("RATE")
      ->check(CLI::Range(0.01, 1000.0))
      ->needs("--frames");

  const auto takeAnswers = [&rendering](const std::string& word) {
    rendering.answers = word == "shown" ? ui::Answers::shown : word == "none" ? ui::Answers::none : ui::Answers::folded;
  };
  renderCommand.add_option_function<std::string>("--answers", takeAnswers, "Where a handout has its answers")
      ->option_text("folded|shown|none")
      ->check(CLI::IsMember({"folded", "shown", "none"}));
  addOutsideOption(renderCommand, rendering.outside);

  LinkOptions linking;
  CLI::App& linkCommand = *app.add_subcommand("link", "Print a link that opens this in the browser build");
  addSceneOptions(linkCommand, words);
  linkCommand.add_option("--site", linking.site, "The browser build's address, unless the lesson names it")
      ->type_name("URL");
  linkCommand.add_option("--qr", linking.qr, "Also write it as a QR code")->type_name("OUT.png");
  linkCommand.add_option("--hosted", linking.hosted, "The folder whose files are hosted beside the page")
      ->type_name("DIR");

  PublishOptions publishing;
  CLI::App& publishCommand = *app.add_subcommand("publish", "Write one live page that needs no other file");
  addSceneOptions(publishCommand, words);
  publishCommand.add_option("-o,--output", publishing.output, "The page")->type_name("OUT.html")->required();
  addOutsideOption(publishCommand, publishing.outside);

  HomeworkOptions homework;
  const auto addSheetCommand = [&](const char* name, const char* description) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, description);
    command.add_option("LESSON", homework.lesson, "A lesson with exercises (.json), or lesson:NAME")
        ->type_name("")
        ->required();
    command.add_flag("--core", homework.core, "Use a desktop OpenGL core context instead of OpenGL ES");
    return command;
  };
  CLI::App& solveCommand = addSheetCommand("solve", "Print a student's numbers and the right answers, as JSON");
  solveCommand.add_option("--student", homework.student, "The student's id")->type_name("ID")->required();
  CLI::App& markCommand = addSheetCommand("mark", "Mark hand-ins, and write a page of the commonest mistakes");
  markCommand.add_option("HANDIN", homework.handIns, "A file, a folder or a zip")->type_name("")->required();
  markCommand.add_option("-o,--output", homework.output, "The marks")->type_name("MARKS.csv")->required();
  markCommand.add_option("--page", homework.page, "The page (default MARKS-mistakes.html)")->type_name("OUT.html");
  CLI::App& copyCommand = addSheetCommand("students-copy", "Write a sheet without its worked answers and solutions");
  copyCommand.add_option("-o,--output", homework.output, "The copy")->type_name("OUT.json")->required();
  addOutsideOption(copyCommand, homework.outside);

  std::string model;
  CLI::App& infoCommand = *app.add_subcommand("info", "Say what a model file holds, as JSON");
  infoCommand.add_option("FILE", model, "A model file, or builtin:NAME")->type_name("")->required();

  CLI::App& traceCommand =
      *app.add_subcommand("trace", "Follow a point through every space, or explain a pixel, as JSON");
  addSceneOptions(traceCommand, words);
  auto* point = traceCommand.add_option("--point", words.point, "A point of object 0")->type_name("X,Y,Z");
  traceCommand.add_option("--normal", words.normal, "Its normal")->type_name("X,Y,Z")->needs(point);
  traceCommand.add_option("--vertex", words.vertex, "A vertex of the picked mesh, from its bind pose")
      ->type_name("N")
      ->excludes(point);
  traceCommand.add_option("--pixel", words.pixel, "A pixel of the camera's picture, from the bottom left")
      ->type_name("X,Y");

  int frames = 60;
  CLI::App& benchCommand = *app.add_subcommand("bench", "Time an orbit, as JSON");
  addSceneOptions(benchCommand, words);
  benchCommand.add_option("--frames", frames, "Frames in the orbit (default 60)")
      ->option_text("N")
      ->check(CLI::Range(1, 100000));
  bool benchUi = false;
  benchCommand.add_flag("--with-ui", benchUi, "Time drags in the whole application instead");

  const CLI::App& lessonsCommand = *app.add_subcommand("lessons", "List the built-in lessons, as JSON");
  const CLI::App& keysCommand = *app.add_subcommand("keys", "List the keys that --set and scene files take");

  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const SceneOptions scene = sceneOf(words);
  try {
    if (renderCommand) render(scene, rendering);
    if (linkCommand) link(scene, linking);
    if (publishCommand) publish(scene, publishing);
    if (traceCommand) trace(scene, traceOptionsOf(words));
    if (benchCommand) (benchUi ? benchWithUi : bench)(scene, frames);
  } catch (const BadValue& error) {
    if (isAbout(error.what(), scene.start.set)) throw UsageError(error.what());
    throw;
  }
  if (solveCommand) solve(homework);
  if (markCommand) mark(homework);
  if (copyCommand) studentsCopy(homework);
  if (infoCommand) info(model);
  if (lessonsCommand) lessons();
  if (keysCommand) keys();
  if (app.get_subcommands().empty()) window(scene);
  if (std::fflush(stdout) != 0) throw std::runtime_error("standard output could not be written");
  return 0;
}

}  // namespace

}  // namespace pinhole::cli

int main(int argc, char** argv) {
  pinhole::os::returnFreedMemory();
  pinhole::installThreads();
  try {
    return pinhole::cli::run(pinhole::os::argumentsOf(argc, argv));
  } catch (const std::exception& error) {
    pinhole::os::reportFailure(error.what());
    return dynamic_cast<const pinhole::cli::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
