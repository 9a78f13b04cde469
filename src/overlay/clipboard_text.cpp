#include "overlay/clipboard_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace pinhole {

namespace {

std::string joinedRows(const Quantity& matrix, std::string_view between, std::string_view lineEnd, std::size_t width) {
  const std::vector<double> numbers = matrix.numbers();
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0) text += i % matrix.side() == 0 ? lineEnd : between;
    const double number = numbers[i];
    text += fmt::format("{:>{}.6g}", std::abs(number) < 1e-11 ? 0 : number, width);
  }
  return text;
}

std::string floatOf(double number) {
  std::string text = fmt::format("{:.7g}", number + 0.0);
  return text + (text.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string vec3Of(const Vec3& v) {
  return fmt::format("glm::vec3({}, {}, {})", floatOf(v.x), floatOf(v.y), floatOf(v.z));
}

}  // namespace

std::string matrixAsLatex(const Quantity& matrix) {
  std::string body = joinedRows(matrix, " & ", " \\\\\n", 1);
  for (std::size_t at = 0; (at = body.find('e', at)) != std::string::npos; at = body.find('}', at)) {
    const std::size_t end = std::min(body.find(' ', at), body.size());
    body.replace(at, end - at, fmt::format("\\times 10^{{{}}}", std::stoi(body.substr(at + 1, end - at - 1))));
  }
  return "\\begin{pmatrix}\n" + body + "\n\\end{pmatrix}\n";
}

std::string matrixAsText(const Quantity& matrix) {
  return joinedRows(matrix, " ", "\n", 11) + "\n";
}

std::string cameraAsGlm(const Frame& frame) {
  const ResolvedCamera& lens = frame.camera;
  const Camera& camera = frame.scene.camera;
  if (lens.typed) {
    const auto literal = [](const Mat4& matrix) {
      std::string text = "glm::mat4(";
      for (int i = 0; i < 16; ++i)
        text += (i == 0 ? "" : i % 4 == 0 ? ",\n    " : ", ") + floatOf(matrix[i / 4][i % 4]);
      return text + ");\n";
    };
    return "glm::mat4 view = " + literal(lens.cameraFromWorld) +
           "glm::mat4 projection = " + literal(lens.clipFromCamera);
  }
  const char* hand = lens.leftHanded ? "LH" : "";
  const std::string planes = floatOf(lens.zNear) + ", " + floatOf(lens.zFar);
  const double reach = glm::distance(lens.eye, lens.at);
  std::string code = fmt::format("glm::mat4 view = glm::lookAt{}({}, {}, {});\nglm::mat4 projection = ", hand,
                                 vec3Of(lens.eye), vec3Of(lens.at), vec3Of(lens.up));
  if (!lens.parallel && camera.shift == Vec2(0)) {
    return code + fmt::format("glm::perspective{}(glm::radians({}), {}, {});\n", hand, floatOf(camera.fovy),
                              floatOf(lens.aspect), planes);
  }
  const Vec4 box = lens.box * (lens.parallel ? 1 : lens.zNear / reach);
  code += fmt::format("glm::{}({}, {}, {}, {}, {});\n", lens.parallel ? "ortho" : "frustum", floatOf(box[0]),
                      floatOf(box[1]), floatOf(box[2]), floatOf(box[3]), planes);
  if (camera.projection == Projection::oblique) {
    const Vec3 v = Mat3(lens.cameraFromWorld) * lens.againstProjection;
    const Vec2 slope = Vec2(v) / std::abs(v.z);
    code += fmt::format(
        "glm::mat4 shear(1.0f);\nshear[2] = glm::vec4({}, {}, 1.0f, 0.0f);\n"
        "shear[3] = glm::vec4({}, {}, 0.0f, 1.0f);\nprojection *= shear;\n",
        floatOf(-slope.x), floatOf(-slope.y), floatOf(-slope.x * reach), floatOf(-slope.y * reach));
  }
  if (lens.leftHanded) code += "projection = glm::scale(projection, glm::vec3(1.0f, 1.0f, -1.0f));\n";
  return code;
}

}  // namespace pinhole
