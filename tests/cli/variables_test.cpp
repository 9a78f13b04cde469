// What the command line tells of edited shaders, and of skinned vertices.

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

TEST_F(Commands, TraceFollowsAVertexFromItsBindPose) {
  // The elbow, bent by 90° about (2, 0, 0), has half of this vertex.
  const std::string arm = "trace builtin:arm --set animation.time=2 --set camera.eye=0,0,5 --set camera.at=0,0,0 ";
  const json point = ask(arm + "--vertex 204")["point"];
  EXPECT_EQ(point["bind"], json::parse("[2, 0.5, 0]"));
  EXPECT_NEAR(point["object"][0].get<double>(), 1.75, 1e-6);
  EXPECT_NEAR(point["object"][1].get<double>(), 0.25, 1e-6);
  EXPECT_NEAR(point["gpu_clip"][0].get<double>(), point["clip"][0].get<double>(), 1e-5);
  const json free = ask(arm + "--point 4,0,0")["point"];
  EXPECT_NEAR(free["gpu_clip"][0].get<double>(), free["clip"][0].get<double>(), 1e-5);
  EXPECT_THAT(run(arm + "--vertex 9999").err, HasSubstr("has 408 vertices"));
}

}  // namespace
}  // namespace pinhole
