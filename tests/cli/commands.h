#pragma once

// Runs the real binary, with no display, in a folder of its own.

#include <fmt/format.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "import/import.h"
#include "platform/base64.h"
#include "scene/checks.h"
#include "shell/native/native.h"

namespace pinhole {

namespace fs = std::filesystem;
using nlohmann::json;

class Commands : public testing::Test {
 protected:
  struct Result {
    int status;
    std::string out;
    std::string err;
  };

  void SetUp() override {
    previous_ = fs::current_path();
    std::string name = testing::TempDir() + "pinhole cli é XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    fs::current_path(folder_ = name);
  }

  void TearDown() override {
    fs::current_path(previous_);
    fs::remove_all(folder_);
  }

  static std::string read(const std::string& file) { return diskStorage().read(file, 1 << 26); }
  static void write(const std::string& file, std::string_view text) { std::ofstream(file, std::ios::binary) << text; }
  static Image picture(const std::string& file) { return loadTexture(diskStorage(), file).image; }

  /// `before` is shell text that runs first.
  static Result run(const std::string& arguments, const std::string& before = "") {
    const std::string line =
        fmt::format("(unset DISPLAY WAYLAND_DISPLAY; {} '{}' {}) >out 2>err", before, PINHOLE_BINARY, arguments);
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("err")};
  }

  static std::string succeed(const std::string& arguments) {
    const Result result = run(arguments);
    EXPECT_EQ(result.status, 0) << arguments << "\n" << result.err;
    return result.out;
  }

  static json ask(const std::string& arguments) { return json::parse(succeed(arguments)); }

  static Image render(const std::string& arguments) {
    EXPECT_EQ(succeed("render -o p.png " + arguments), "");
    return picture("p.png");
  }

  static void expectRefusals(int status, const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [arguments, cause] : cases) {
      const Result result = run(arguments);
      EXPECT_EQ(result.status, status) << arguments;
      EXPECT_THAT(result.err, HasSubstr(cause)) << arguments;
      EXPECT_THAT(result.out, IsEmpty()) << arguments;
    }
    EXPECT_FALSE(fs::exists("p.png"));
  }

  fs::path previous_;
  fs::path folder_;
};

}  // namespace pinhole
