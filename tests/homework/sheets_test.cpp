// What holds for every built-in sheet, and the first five worked by other means than Pinhole's.

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "homework/matching.h"
#include "homework/sheet.h"
#include "homework/students_copy.h"
#include "overlay/caption.h"

namespace pinhole::test {
namespace {

using glm::cross;
using glm::dot;
using glm::normalize;
using glm::radians;
using glm::transpose;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kOrder = "factors in the wrong order";
const Mat4 kFlip(Mat3(1, 0, 0, 0, 1, 0, 0, 0, -1));

Mat4 turn(double degrees, const Vec3& axis) {
  return glm::rotate(Mat4(1), radians(degrees), axis);
}
Mat4 shift(const Vec3& offset) {
  return glm::translate(Mat4(1), offset);
}
glm::dquat quaternionOf(const Vec4& wxyz) {
  return {wxyz[0], wxyz[1], wxyz[2], wxyz[3]};
}
Vec4 wFirst(const glm::dquat& q) {
  return {q.w, q.x, q.y, q.z};
}
std::string setting(std::string_view key, const Vec3& value) {
  return fmt::format("{}={},{},{};", key, value.x, value.y, value.z);
}

class EverySheet : public testing::TestWithParam<std::string> {
 protected:
  Sheet sheet{builtinLesson(GetParam())};
};

TEST_P(EverySheet, HasSixToTenExercisesOfAllThreeKindsWithHintsAndAnswers) {
  std::set<Exercise::Kind> kinds;
  for (const std::size_t index : exerciseStepsOf(sheet.document)) {
    const Step& step = sheet.document.steps[index];
    kinds.insert(step.exercise->kind());
    EXPECT_FALSE(step.title.empty() || step.answer.empty() || step.topics.empty() || step.exercise->hints.empty())
        << index;
  }
  EXPECT_THAT(exerciseStepsOf(sheet.document).size(), testing::AllOf(testing::Ge(6U), testing::Le(10U)));
  EXPECT_EQ(kinds.size(), 3U);
  const ParsedDocument again = parseDocument(formatDocument(sheet.document, "sheet.json"), "sheet.json");
  EXPECT_THAT(again.notices, testing::IsEmpty());
  for (const std::size_t index : exerciseStepsOf(sheet.document))
    EXPECT_TRUE(again.document.steps[index].exercise->vary == sheet.document.steps[index].exercise->vary) << index;
}

TEST_P(EverySheet, GivesEachStudentAFairProblemWhoseWordsHaveTheirValues) {
  for (const std::size_t index : exerciseStepsOf(sheet.document)) {
    const Step& step = sheet.document.steps[index];
    const Exercise& exercise = *step.exercise;
    if (exercise.kind() == Exercise::Kind::shader) continue;
    std::set<std::string> solutions;
    sheet.forStudents(exercise.id, [&] {
      const Problem& problem = sheet.problem;
      solutions.insert(solutionOf(problem));
      EXPECT_EQ(sheet.type(solutionOf(problem)), "right");
      if (!exercise.match.empty()) {
        EXPECT_NE(sheet.type(settingsOf(exercise, problem.scene)), "right");
      }
      std::string words = step.caption + step.answer;
      for (const std::string& hint : exercise.hints) words += hint;
      withQuotesReplaced(words, [&](std::string_view name) {
        if (name.find('.') != std::string_view::npos) {
          const std::string quote = fmt::format("{{{}}}", name);
          EXPECT_THAT(withLiveValues(quote, *problem.frame, problem.measured), Not(testing::AnyOf("–", quote)));
        }
        return std::nullopt;
      });
      EXPECT_THAT(step.caption, Not(HasSubstr('{' + exercise.ask + '}')));
    });
    EXPECT_GE(solutions.size(), 4U) << exercise.id << " is too much the same for all";
  }
}

TEST_P(EverySheet, HasAStudentsCopyThatMarksAlike) {
  const std::string text = formatDocument(studentsCopyOf(sheet.document, sheet.tools()), "copy.json");
  const Document copy = parseDocument(text, "copy.json").document;
  for (const std::size_t index : exerciseStepsOf(copy)) {
    sheet.open(copy.steps[index].exercise->id);
    const std::string solution = solutionOf(sheet.problem);
    EXPECT_TRUE(judge(problemOf(copy, index, {"ada"}, sheet.tools()), solution, sheet.tools()).right()) << index;
    EXPECT_EQ(copy.steps[index].answer, "");
    EXPECT_TRUE(copy.steps[index].reveal.empty() || !sheet.problem.exercise.match.empty());
  }
}

INSTANTIATE_TEST_SUITE_P(Builtin, EverySheet, testing::ValuesIn(sheetNames()),
                         [](const auto& name) { return name.param.substr(0, name.param.find('-')); });

TEST(VertexSheet, TheCamera) {
  Sheet s("vertex");
  s.forStudents("u", [&] {
    const Vec3 across = cross(s.vec3("camera.up"), s.vec3("camera.eye") - s.vec3("camera.at"));
    EXPECT_EQ(s.answer(normalize(across)), "right");
    EXPECT_EQ(s.answer(across), "not normalised");
    EXPECT_EQ(s.answer(-normalize(across)), "the z-flip");
  });
  s.forStudents("view", [&] {
    const Vec3 eye = s.vec3("camera.eye");
    const Vec3 at = s.vec3("camera.at");
    const Mat4 view = glm::lookAtRH(eye, at, s.vec3("camera.up"));
    const Mat4 rotate{Mat3(view)};
    EXPECT_EQ(s.answer(view), "right");
    EXPECT_EQ(s.answer(transpose(view)), "transposed");
    EXPECT_EQ(s.answer(transpose(rotate) * shift(-eye)), "transposed");
    EXPECT_EQ(s.answer(shift(-eye) * rotate), kOrder);
    EXPECT_EQ(s.answer(rotate * shift(eye)), "EYE not negated");
    EXPECT_EQ(s.answer(glm::lookAtLH(eye, at, Vec3(0, 1, 0))), "the z-flip");
    EXPECT_EQ(s.answer(glm::inverse(view)), "the inverse");
    const Vec3 u = cross(Vec3(0, 1, 0), eye - at);
    EXPECT_EQ(s.answer(Mat4(transpose(Mat3(u, cross(eye - at, u), eye - at))) * shift(-eye)), "not normalised");
    EXPECT_EQ(s.answer(shift({0.1, 0, 0}) * view), "wrong");
  });
  s.forStudents("camera-space", [&] {
    const Mat3 axes(s.vec3("camera.u"), s.vec3("camera.v"), s.vec3("camera.n"));
    EXPECT_EQ(s.answer(transpose(axes) * (s.vec3("vertex.world") - s.vec3("camera.eye"))), "right");
    EXPECT_EQ(s.answer(transpose(axes) * (s.vec3("vertex.world") + s.vec3("camera.eye"))), "EYE not negated");
    EXPECT_EQ(s.answer(transpose(axes) * s.vec3("vertex.world") - s.vec3("camera.eye")), kOrder);
    EXPECT_EQ(s.answer(axes * (s.vec3("vertex.world") - s.vec3("camera.eye"))), "transposed");
  });
  s.forStudents("find-eye", [&] {
    const Vec3 eye = s.target("camera.eye");
    EXPECT_EQ(s.type(setting("camera.eye", eye + 0.02)), "right");
    EXPECT_EQ(s.type(setting("camera.eye", eye + Vec3(0, 1, 0))), "wrong");
  });
}

TEST(VertexSheet, NormalsAndProjection) {
  Sheet s("vertex");
  s.forStudents("normal", [&] {
    const Vec3 n = s.vec3("normal.n");
    const Vec3 scale = s.vec3("objects.0.scale");
    EXPECT_EQ(s.answer(normalize(n / scale)), "right");
    EXPECT_EQ(s.answer(n / scale * 3.0), "not normalised");
    EXPECT_EQ(s.answer(normalize(n * scale)), "L for its inverse transpose");
    EXPECT_EQ(s.answer(n * scale), "L for its inverse transpose");
  });
  s.forStudents("projection", [&] {
    const auto with = [&](double angle) {
      return glm::perspectiveRH_NO(angle, s.number("camera.aspect"), s.number("camera.near"), s.number("camera.far"));
    };
    const double fovy = s.number("camera.fovy");
    EXPECT_EQ(s.answer(with(radians(fovy))), "right");
    EXPECT_EQ(s.answer(with(fovy)), "radians");
    EXPECT_EQ(s.answer(kFlip * with(radians(fovy))), "the z-flip");
    EXPECT_EQ(s.answer(transpose(with(radians(fovy)))), "transposed");
    EXPECT_THAT(s.answer(with(radians(2 * fovy))), testing::AnyOf("angle not halved", "tan for cot"));  // Alike at 60°.
  });
  s.forStudents("ndc", [&] {
    const Vec4 clip = s.mat4("projection.matrix") * Vec4(s.vec3("vertex.camera"), 1);
    EXPECT_EQ(s.answer(Vec3(clip) / clip.w), "right");
    EXPECT_EQ(s.answer(Vec3(clip)), "no divide");
    EXPECT_EQ(s.answer(Vec3(kFlip * clip) / clip.w), "the z-flip");
  });
  s.open("vertex-shader");
  const auto with = [&](const char* position, const std::string& normal) {
    return s.complete(
        {{"vec4(0.3 * position, 1.0)", position}, {"vNormal = normal", "mat3 L = mat3(world); vNormal = " + normal}});
  };
  const char* cofactors = "normalize(mat3(cross(L[1], L[2]), cross(L[2], L[0]), cross(L[0], L[1])) * normal)";
  EXPECT_EQ(with("projection * (view * (world * vec4(position, 1.0)))", cofactors), "right");
  EXPECT_EQ(with("view * projection * worldPosition", cofactors), "differs on this step's scene");
  EXPECT_EQ(with("projection * view * worldPosition", "normalize(L * normal)"), "differs on a flattened teapot");
}

TEST(ModellingSheet, VectorsAndMatrices) {
  Sheet s("modelling");
  s.forStudents("along", [&] {
    const Vec3 a = s.vec3("vectors.a");
    EXPECT_EQ(s.answer(a * dot(a, s.vec3("vectors.b")) / dot(a, a)), "right");
    EXPECT_EQ(s.answer(a * dot(a, s.vec3("vectors.b"))), "not normalised");
  });
  s.forStudents("cross", [&] {
    EXPECT_EQ(s.answer(cross(s.vec3("vectors.a"), s.vec3("vectors.b"))), "right");
    EXPECT_EQ(s.answer(cross(s.vec3("vectors.b"), s.vec3("vectors.a"))), "cross product reversed");
  });
  s.forStudents("world", [&] {
    const Mat4 t = shift(s.vec3("objects.0.position"));
    const Mat4 scale = glm::scale(Mat4(1), s.vec3("objects.0.scale"));
    const double angle = s.vec3("objects.0.rotation").y;
    const Mat4 r = turn(angle, {0, 1, 0});
    EXPECT_EQ(s.answer(t * r * scale), "right");
    EXPECT_EQ(s.answer(scale * r * t), kOrder);
    EXPECT_EQ(s.answer(t * scale * r), kOrder);
    EXPECT_EQ(s.answer(t * transpose(r) * scale), "transposed");
    EXPECT_EQ(s.answer(t * turn(glm::degrees(angle), {0, 1, 0}) * scale), "radians");
  });
  s.forStudents("euler", [&] {
    const Vec3 angles = s.vec3("objects.0.rotation");
    EXPECT_EQ(s.answer(Mat3(turn(angles.y, {0, 1, 0}) * turn(angles.x, {1, 0, 0}))), "right");
    EXPECT_EQ(s.answer(Mat3(turn(angles.x, {1, 0, 0}) * turn(angles.y, {0, 1, 0}))), kOrder);
  });
  s.forStudents("place", [&] {
    const std::string position = setting("objects.0.position", s.target("objects.0.position"));
    const Vec3 angles = s.target("objects.0.rotation");
    EXPECT_EQ(s.type(position + setting("objects.0.rotation", angles - Vec3(0, 360, 0))), "right");
    EXPECT_EQ(s.type(position + setting("objects.0.rotation", {180, 180 + angles.y, 180})), "right");
    EXPECT_NE(s.type(position + setting("objects.0.rotation", angles + Vec3(0, 15, 0))), "right");
  });
}

TEST(ModellingSheet, Rotations) {
  Sheet s("modelling");
  s.forStudents("axis-angle", [&] {
    const auto by = [&](double angle) {
      return Mat3(turn(angle, s.vec3("rotation.axis"))) * s.vec3("show.rotation_point");
    };
    EXPECT_EQ(s.answer(by(s.number("rotation.angle"))), "right");
    EXPECT_EQ(s.answer(by(-s.number("rotation.angle"))), "transposed");
    EXPECT_EQ(s.answer(by(glm::degrees(s.number("rotation.angle")))), "radians");
  });
  s.forStudents("quaternion", [&] {
    const auto by = [&](double angle) { return wFirst(glm::angleAxis(angle, s.vec3("rotation.axis"))); };
    const Vec4 q = by(radians(s.number("rotation.angle")));
    EXPECT_EQ(s.answer(q), "right");
    EXPECT_EQ(s.answer(-q), "right");
    EXPECT_EQ(s.answer(Vec4(q[1], q[2], q[3], q[0])), "w last");
    EXPECT_EQ(s.answer(by(2 * radians(s.number("rotation.angle")))), "angle not halved");
    EXPECT_EQ(s.answer(by(s.number("rotation.angle"))), "radians");
  });
  s.forStudents("product", [&] {
    const glm::dquat first = quaternionOf(s.vec4("quaternions.q0"));
    const glm::dquat second = quaternionOf(s.vec4("quaternions.q1"));
    EXPECT_EQ(s.answer(wFirst(second * first)), "right");
    EXPECT_EQ(s.answer(wFirst(first * second)), kOrder);
  });
  s.forStudents("slerp", [&] {
    const glm::dquat from = quaternionOf(s.vec4("slerp.q0"));
    const glm::dquat to = quaternionOf(s.vec4("slerp.q1"));
    EXPECT_LT(dot(from, to), 0);  // As its worked answer says.
    EXPECT_EQ(s.answer(wFirst(glm::slerp(from, to, s.number("slerp.t")))), "right");
    EXPECT_EQ(s.answer(wFirst(glm::mix(from, to, s.number("slerp.t")))), "the long way");
  });
  s.open("rotation-shader");
  const auto with = [&](const std::string& half, const std::string& axis) {
    return s.complete({{"return p;", "float h = " + half + "; vec3 v = sin(h) * " + axis +
                                         "; return p + 2.0 * cross(v, cross(v, p) + cos(h) * p);"}});
  };
  EXPECT_EQ(with("angle * 0.00872665", "normalize(axis)"), "right");
  EXPECT_EQ(with("angle * 0.5", "normalize(axis)"), "differs on this step's scene");
  EXPECT_EQ(with("angle * 0.00872665", "axis"), "differs on an axis that is not of length 1");
}

TEST(ViewingSheet, WorkedOut) {
  Sheet s("viewing");
  s.forStudents("fovy", [&] {
    const double half = std::atan(12 / s.number("camera.focal"));
    EXPECT_EQ(s.answer(glm::degrees(2 * half)), "right");
    EXPECT_EQ(s.answer(2 * half), "radians");
    EXPECT_EQ(s.answer(glm::degrees(half)), "angle not halved");
  });
  s.forStudents("pose", [&] {
    const Vec3 angles = s.vec3("camera.angles");
    const Mat4 r = turn(angles.y, {0, 1, 0}) * turn(angles.x, {1, 0, 0});
    EXPECT_EQ(s.answer(glm::inverse(shift(s.vec3("camera.eye")) * r)), "right");
    EXPECT_EQ(s.answer(shift(s.vec3("camera.eye")) * r), "the inverse");
    EXPECT_EQ(s.answer(r * shift(-s.vec3("camera.eye"))), "transposed");
  });
  s.forStudents("box", [&] {
    const Vec4 box = s.vec4("camera.box");
    const Mat4 matrix =
        glm::orthoRH_NO(box[0], box[1], box[2], box[3], s.number("camera.near"), s.number("camera.far"));
    EXPECT_EQ(s.answer(matrix), "right");
    EXPECT_EQ(s.answer(matrix * kFlip), "the z-flip");
  });
  s.forStudents("similar", [&] {
    const Vec3 point = s.vec3("vertex.camera");
    EXPECT_EQ(s.answer(point.y * s.number("camera.plane") / -point.z), "right");
    EXPECT_EQ(s.answer(point.y * s.number("camera.plane")), "no divide");
  });
  s.forStudents("shadow", [&] {
    const Vec3 light = s.vec3("lights.0.position");
    Mat4 flatten(1);
    flatten[1][3] = -1 / light.y;
    flatten[3][3] = 0;
    EXPECT_EQ(s.answer(shift(light) * flatten * shift(-light)), "right");
    EXPECT_EQ(s.answer(shift(light) * flatten * shift(-light) * light.y), "right");
    EXPECT_EQ(s.answer(shift(-light) * flatten * shift(light)), kOrder);
  });
}

TEST(ViewingSheet, PicturesAndTheShader) {
  Sheet s("viewing");
  s.forStudents("dolly", [&] {
    const auto at = [](double distance) {  // AT is 12 away at first, under a fovy of 22°.
      return setting("camera.eye", {0, 1, distance}) +
             fmt::format("camera.fovy={}", 2 * glm::degrees(std::atan(12 * std::tan(radians(11.0)) / distance)));
    };
    EXPECT_EQ(s.type(at(s.target("camera.dolly").x)), "right");
    EXPECT_EQ(s.type(at(s.target("camera.dolly").x + 1)), "wrong");
  });
  s.forStudents("oblique", [&] {
    const auto at = [&](double more) {
      return fmt::format("camera.oblique_angle={}; camera.oblique_depth={}", s.target("camera.oblique_angle").x + more,
                         s.target("camera.oblique_depth").x);
    };
    EXPECT_EQ(s.type(at(360)), "right");
    EXPECT_EQ(s.type(at(15)), "wrong");
  });
  s.forStudents("light", [&] {
    EXPECT_EQ(s.type(setting("lights.0.position", Vec3(s.target("lights.0.position")) + 0.05)), "right");
    EXPECT_EQ(s.type(setting("lights.0.position", Vec3(s.target("lights.0.position")) + Vec3(1, 0, 0))), "wrong");
  });
  s.open("perspective-shader");
  const auto with = [&](const std::string& z) {
    return s.complete({{"return vec4(p.xy / 4.0, -p.z / farZ, 1.0);",
                        "float top = tan(angleY * 0.00872665), n = nearZ, f = farZ;"
                        "return vec4(p.x / (top * ratio), p.y / top, " +
                            z + ", -p.z);"}});
  };
  EXPECT_EQ(with("(f + n) / (n - f) * p.z + 2.0 * n * f / (n - f)"), "right");
  EXPECT_THAT(with("(f + n) / (f - n) * p.z + 2.0 * n * f / (f - n)"), StartsWith("differs"));
  EXPECT_EQ(with("f / (n - f) * p.z + n * f / (n - f)"), "differs on near and far cut the teapot");  // Direct3D's.
}

TEST(VisibilitySheet, AllExercises) {
  Sheet s("visibility");
  s.forStudents("facing", [&] {
    const double facing = dot(s.vec3("facing.n"), s.vec3("camera.eye") - s.vec3("vertex.world"));
    EXPECT_EQ(s.answer(facing), "right");
    EXPECT_EQ(s.answer(-facing), "the opposite sign");
  });
  s.forStudents("outside", [&] {
    const Vec4 clip = s.vec4("vertex.clip");
    EXPECT_EQ(s.answer(Vec3(clip) / clip.w), "right");
    EXPECT_EQ(s.answer(Vec3(clip)), "no divide");
  });
  s.forStudents("depth", [&] {
    const double n = s.number("camera.near");
    const double f = s.number("camera.far");
    const double d = s.number("depth.distance");
    const Vec4 clip = glm::perspectiveRH_NO(1.0, 1.0, n, f) * Vec4(0, 0, -d, 1);
    EXPECT_EQ(s.answer((clip.z / clip.w + 1) / 2), "right");
    EXPECT_EQ(s.answer(clip.z / clip.w), "NDC z for depth");
    EXPECT_EQ(s.answer((d - n) / (f - n)), "linear depth");
  });
  s.forStudents("precision", [&] {
    const double n = s.number("camera.near");
    const double f = s.number("camera.far");
    const double d = s.number("depth.distance");
    const double gap = 1 / (1 / d - (1 / n - 1 / f) / 65535) - d;  // Depth is linear in 1/d.
    EXPECT_EQ(s.type(fmt::format("{:.3g}", gap)), "right");
    EXPECT_EQ(s.type(fmt::format("{:.3g}", (f - n) / 65535)), "wrong");
  });
  s.forStudents("weights", [&] {
    const Vec3 screen = s.vec3("interpolation.screen");
    const Vec3 divided =
        screen / Vec3(s.vec4("corners.clip").w, s.vec4("corners.clip_2").w, s.vec4("corners.clip_3").w);
    EXPECT_EQ(s.answer(divided / (divided.x + divided.y + divided.z)), "right");
    EXPECT_EQ(s.answer(screen), "no divide");
    EXPECT_EQ(s.answer(divided), "not normalised");
  });
  s.forStudents("texel", [&] {
    const Vec2 texel = glm::floor(glm::fract(Vec2(s.vec4("interpolation.uv"))) * 512.0);
    EXPECT_EQ(s.answer(texel), "right");
    EXPECT_EQ(s.answer(texel + 3.0), "wrong");
  });
  s.forStudents("near", [&] {
    EXPECT_EQ(s.type(fmt::format("camera.near={}", s.target("camera.near").x + 0.02)), "right");
    EXPECT_EQ(s.type(fmt::format("camera.near={}", s.target("camera.near").x + 0.25)), "wrong");
  });
  s.open("distance-shader");
  EXPECT_EQ(s.complete({{"d = depth", "d = 1.0 / mix(1.0 / nearZ, 1.0 / farZ, depth)"}}), "right");
  EXPECT_EQ(s.complete({{"d = depth", "d = mix(nearZ, farZ, depth)"}}), "differs on this step's scene");
  EXPECT_EQ(s.complete({{"d = depth", "d = 24.0 / (12.0 - 10.0 * depth)"}}), "differs on another near and far");
}

TEST(ShadingSheet, AllExercises) {
  Sheet s("shading");
  s.forStudents("face-normal", [&] {
    const Vec3 a = s.vec3("corners.world");
    const Vec3 normal = cross(s.vec3("corners.world_2") - a, s.vec3("corners.world_3") - a);
    EXPECT_EQ(s.answer(normal), "right");
    EXPECT_EQ(s.answer(normalize(normal)), "right");
    EXPECT_EQ(s.answer(-normal), "the opposite sign");
  });
  s.forStudents("window", [&] {
    const Vec4 clip = s.vec4("vertex.clip");
    const Vec3 size(Vec2(s.vec4("viewport.size")), 1);
    const Vec3 window = (Vec3(clip) / clip.w + 1.0) / 2.0 * size;
    EXPECT_EQ(s.answer(window), "right");
    EXPECT_EQ(s.answer((Vec3(clip) + 1.0) / 2.0 * size), "no divide");
    EXPECT_EQ(s.answer(Vec3(window.x, size.y - window.y, window.z)), "y from the top");
    EXPECT_EQ(s.answer(Vec3(window.x, window.y, clip.z / clip.w)), "NDC z for depth");
  });
  s.forStudents("dda", [&] {
    const Vec3 span = s.vec3("raster.to") - s.vec3("raster.from");
    EXPECT_EQ(s.answer(span / std::max(std::abs(span.x), std::abs(span.y))), "right");
    EXPECT_NE(s.answer(span), "right");
  });
  s.forStudents("diffuse", [&] {
    const Vec3 color = s.vec3("lights.0.color") * s.vec3("objects.0.material.diffuse");
    EXPECT_EQ(s.answer(color * dot(s.vec3("lighting.n"), normalize(s.vec3("lights.0.position")))), "right");
    EXPECT_EQ(s.answer(color * dot(s.vec3("lighting.n"), s.vec3("lights.0.position"))), "not normalised");
  });
  s.forStudents("reflected", [&] {
    EXPECT_EQ(s.answer(glm::reflect(-s.vec3("lighting.l"), s.vec3("lighting.n"))), "right");
    EXPECT_EQ(s.answer(glm::reflect(s.vec3("lighting.l"), s.vec3("lighting.n"))), "the opposite sign");
  });
  s.forStudents("specular", [&] {
    const Vec3 color = s.vec3("lights.0.color") * s.vec3("objects.0.material.specular");
    const double cosine = dot(s.vec3("lighting.r"), s.vec3("lighting.v"));
    EXPECT_EQ(s.answer(color * std::pow(cosine, s.number("objects.0.material.shininess"))), "right");
    EXPECT_NE(s.answer(color * cosine), "right");
  });
  s.forStudents("light", [&] {
    const Vec3 way = s.target("lights.0.position");
    EXPECT_EQ(s.type(setting("lights.0.position", normalize(way))), "right");
    EXPECT_EQ(s.type(setting("lights.0.position", way - Vec3(0, 1, 0))), "wrong");
  });
  s.open("phong-shader");
  const auto with = [&](const std::string& normal, const std::string& lit) {
    return s.complete(
        {{"diffuse = vec3(0.0)", "N = " + normal + ", diffuse = kd * clamp(dot(L, N), 0.0, 1.0)"},
         {"specular = vec3(0.0)",
          "specular = " + lit + " * ks * pow(max(dot(2.0 * dot(N, L) * N - L, normalize(vToEye)), 0.0), shininess)"}});
  };
  EXPECT_EQ(with("vNormal / length(vNormal)", "step(0.0, dot(N, L))"), "right");
  EXPECT_THAT(with("vNormal", "step(0.0, dot(N, L))"), StartsWith("differs"));
  EXPECT_EQ(with("normalize(vNormal)", "1.0"), "differs on a dull surface with the light behind it");
}

}  // namespace
}  // namespace pinhole::test
