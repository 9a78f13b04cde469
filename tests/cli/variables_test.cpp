// What the command line tells of edited shaders.

#include "cli/commands.h"

namespace pinhole {
namespace {

TEST_F(Commands, TraceGivesAnEditedShadersVariablesAndNoBuiltInFigures) {
  const json scene{{"pinhole", 2},
                   {"objects", {{{"model", "builtin:cube"}}}},
                   {"shaders",
                    {{"phong.vert",
                      "in vec3 aPos; uniform mat4 MVP, odd;\nvoid main() { float h = aPos.y * 2.0;\ngl_Position = odd "
                      "* MVP * vec4(aPos, 1); }"},
                     {"phong.frag", "out vec4 c;\nvoid main() { c = vec4(0, 1, 0, 1); }"}}}};
  write("own.json", scene.dump());
  const json traced = ask("trace own.json --size 100x100 --pixel 50,50 --point 0,0.25,0");
  EXPECT_EQ(traced["pixel"]["variables"],
            json::parse(R"([{"file": "phong.frag", "line": 2, "name": "c", "value": [0, 1, 0, 1], "type": "vec4"}])"));
  EXPECT_EQ(traced["point"]["variables"][3],
            json::parse(R"({"file": "phong.vert", "line": 2, "name": "h", "value": [0.5], "type": "float"})"));
  EXPECT_EQ(traced["pixel"]["color"], json::parse("[0, 1, 0]"));
  EXPECT_FALSE(traced["pixel"].contains("shading"));
  EXPECT_TRUE(traced["point"]["world"].is_null());
  EXPECT_EQ(traced["bindings"]["MVP"], "model_view_projection");
  EXPECT_THAT(run("render own.json --size 20x20 -o own.png").err, HasSubstr("set bindings.odd"));
}

}  // namespace
}  // namespace pinhole
