// Each folder of src uses only the ones below it.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "scene/value.h"

namespace pinhole {
namespace {

namespace fs = std::filesystem;

/// The folders that each may include, and through them the ones that those may. `embedded` is open to all.
const std::map<std::string_view, std::string_view> kUses{{"embedded", ""},
                                                         {"platform", ""},
                                                         {"geometry", "platform"},
                                                         {"scene", "geometry"},
                                                         {"pipeline", "scene"},
                                                         {"speed", "pipeline"},
                                                         {"overlay", "pipeline glsl"},
                                                         {"glsl", "scene"},
                                                         {"gl", ""},
                                                         {"import", "geometry"},
                                                         {"render", "overlay speed gl"},
                                                         {"homework", "overlay"},
                                                         {"ui", "homework"},
                                                         {"shell", "app"},
                                                         {"app", "render ui import"}};

/// Libraries that only some folders know of.
const std::map<std::string_view, std::string_view> kLibraries{{"glad/", "gl"},
                                                              {"GLFW/", "shell"},
                                                              {"CLI/", "shell"},
                                                              {"imgui", "ui gl app shell"},
                                                              {"stb_", "import"},
                                                              {"tiny_", "import"},
                                                              {"meshoptimizer", "speed import"}};

bool mayUse(std::string_view room, std::string_view other) {
  const auto through = [&](std::string_view used) { return mayUse(used, other); };
  return room == other || other == "embedded" || std::ranges::any_of(split(kUses.at(room), " "), through);
}

bool isAllowed(std::string_view room, std::string_view line) {
  if (line.starts_with("#include \"")) {
    return line.find('/') == std::string_view::npos ? room == "embedded" : mayUse(room, split(line, "\"/")[1]);
  }
  if (line.starts_with("#include <")) {
    return std::ranges::none_of(kLibraries, [&](const auto& library) {
      return split(line, "<")[1].starts_with(library.first) &&
             std::ranges::count(split(library.second, " "), room) == 0;
    });
  }
  const bool conditional = line.starts_with("#if") || line.starts_with("#elif");
  return !conditional || room == "shell" || line.find("_VERSION") != std::string_view::npos;  // Of a library.
}

TEST(Rooms, TheRuleTellsRightFromWrong) {
  EXPECT_TRUE(isAllowed("ui", "#include \"scene/scene.h\""));
  EXPECT_FALSE(isAllowed("ui", "#include \"gl/context.h\""));
  EXPECT_FALSE(isAllowed("render", "#include <glad/gles2.h>"));
  EXPECT_FALSE(isAllowed("app", "#ifdef _WIN32"));
}

TEST(Rooms, IncludeOnlyWhatTheyMay) {
  const fs::path source = PINHOLE_SOURCE_DIR "/src";
  std::set<std::string> seen;
  for (const fs::path& file : fs::recursive_directory_iterator(source)) {
    if (file.extension() != ".cpp" && file.extension() != ".h") continue;
    const std::string room = file.lexically_relative(source).begin()->string();
    seen.insert(room);
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) EXPECT_TRUE(isAllowed(room, line)) << file << ": " << line;
  }
  EXPECT_EQ(seen.size(), kUses.size());
}

}  // namespace
}  // namespace pinhole
