#include "overlay/readout.h"

#include <algorithm>

#include "overlay/readout_lines.h"
#include "scene/fields.h"

namespace pinhole {

namespace readouts {

namespace {

template <class Vector>
Line vectorRow(std::string id, std::string label, const Vector& vector) {
  Line line{.id = std::move(id), .label = std::move(label), .coordinates = true};
  for (int i = 0; i < Vector::length(); ++i) line.numbers.push_back(vector[i]);
  return line;
}

template <class Matrix>
Line matrixLine(std::string id, std::string label, const Matrix& values, std::string_view symbols) {
  Line line{.kind = Line::Kind::matrix, .id = std::move(id), .label = std::move(label)};
  for (int r = 0; r < Matrix::length(); ++r) {
    for (int c = 0; c < Matrix::length(); ++c) line.numbers.push_back(values[c][r]);
  }
  for (const std::string_view symbol : split(symbols, " ")) line.symbols.emplace_back(symbol);
  return line;
}

}  // namespace

Line heading(std::string text) {
  return {.kind = Line::Kind::heading, .text = std::move(text)};
}

Line note(std::string text) {
  return {.kind = Line::Kind::note, .text = std::move(text)};
}

Line warning(std::string text) {
  return {.kind = Line::Kind::warning, .text = std::move(text)};
}

Line row(std::string id, std::string label, std::string text) {
  return {.id = std::move(id), .label = std::move(label), .text = std::move(text)};
}

Line row(std::string id, std::string label, double number) {
  return {.id = std::move(id), .label = std::move(label), .numbers = {number}};
}

Line row(std::string id, std::string label, const Vec2& vector) {
  return vectorRow(std::move(id), std::move(label), vector);
}

Line row(std::string id, std::string label, const Vec3& vector) {
  return vectorRow(std::move(id), std::move(label), vector);
}

Line row(std::string id, std::string label, const Vec4& vector) {
  return vectorRow(std::move(id), std::move(label), vector);
}

Line plain(Line line) {
  line.coordinates = false;
  return line;
}

Line colorRow(std::string id, std::string label, const Vec3& color) {
  Line line = plain(row(std::move(id), std::move(label), glm::round(color * 1000.0) / 1000.0));
  line.swatch = color;
  return line;
}

Line matrix(std::string id, std::string label, const Mat3& matrix, std::string_view symbols) {
  return matrixLine(std::move(id), std::move(label), matrix, symbols);
}

Line matrix(std::string id, std::string label, const Mat4& matrix, std::string_view symbols) {
  return matrixLine(std::move(id), std::move(label), matrix, symbols);
}

}  // namespace readouts

namespace {

std::optional<std::string> liveValue(std::string_view name, const Frame& frame, const Measurements& measured) {
  const std::size_t dot = name.find('.');
  if (const ReadoutInfo* info = findReadout(name.substr(0, dot)); info != nullptr && dot != std::string_view::npos) {
    for (const Line& line : info->make(frame, measured)) {
      if (!line.id.empty() && line.id == name.substr(dot + 1)) return valueOf(line);
    }
  }
  try {
    const Field& field = fieldOf(name);
    const Value value = getValue(frame.scene, name);
    if (const auto* numbers = std::get_if<Vec4>(&value)) {
      return valueOf({.numbers = {&numbers->x, &numbers->x + field.count}});
    }
    return formatValue(field, value);
  } catch (const BadValue&) {
    return std::nullopt;
  }
}

std::string joinedRows(const Line& matrix, std::string_view between, std::string_view lineEnd, std::size_t width) {
  std::string text;
  for (std::size_t i = 0; i < matrix.numbers.size(); ++i) {
    if (i > 0) text += i % matrix.side() == 0 ? lineEnd : between;
    const double number = matrix.numbers[i];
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

std::span<const ReadoutInfo> allReadouts() {
  using namespace readouts;
  static constexpr ReadoutInfo kAll[] = {
      {"stages", "The four stages", stages},
      {"model", "The model", model},
      {"file", "As a polygon list", polygonList},
      {"world", "World matrix", world},
      {"normal", "Normal matrix", normal},
      {"camera", "Camera axes", camera},
      {"view", "View matrix", view},
      {"projection", "Projection matrix", projection},
      {"viewport", "Viewport", viewport},
      {"vertex", "The picked vertex", vertex},
      {"similar", "Similar triangles", similar},
      {"shadow", "Shadow matrix", shadow},
      {"objects", "Frustum culling", objects},
      {"upload", "Traffic to the GPU", upload},
      {"vectors", "Vector products", vectors},
      {"rotation", "The rotation", rotation},
      {"slerp", "Slerp", readouts::slerp},
      {"quaternions", "Quaternion algebra", quaternions},
      {"fates", "Triangles by fate", fates},
      {"facing", "The facing test", facing},
      {"clipping", "Clipping", clipping},
      {"raster", "The walk", raster},
      {"depth", "Depth precision", depth},
      {"probe", "The probed pixel", probe},
      {"fragments", "Its fragments", fragments},
      {"corners", "Its triangle's vertices", corners},
      {"interpolation", "Interpolation", interpolation},
      {"lighting", "Lighting", lighting},
  };
  return kAll;
}

const ReadoutInfo* findReadout(std::string_view name) {
  const auto found = std::ranges::find(allReadouts(), name.substr(0, name.find('.')), &ReadoutInfo::name);
  return found == allReadouts().end() ? nullptr : &*found;
}

Readout linesOf(std::string_view name, const Frame& frame, const Measurements& measured) {
  const ReadoutInfo* info = findReadout(name);
  if (info == nullptr) return {};
  Readout lines = info->make(frame, measured);
  if (name == info->name) return lines;
  const auto ids = split(name.substr(info->name.size() + 1), ",");
  const auto named = [&](const Line& line) { return std::ranges::find(ids, line.id) != ids.end(); };
  // Where none of the rows is there, the readout's note says why.
  const Line::Kind kept = std::ranges::any_of(lines, named) ? Line::Kind::warning : Line::Kind::note;
  std::erase_if(lines, [&](const Line& line) { return !named(line) && line.kind != kept; });
  return lines;
}

std::string valueOf(const Line& line) {
  if (line.numbers.empty()) return line.text;
  if (line.numbers.size() == 1) return shortNumber(line.numbers[0]);
  std::string text = "(";
  for (std::size_t i = 0; i < line.numbers.size(); ++i) {
    if (i > 0) text += line.kind == Line::Kind::matrix && i % line.side() == 0 ? "; " : ", ";
    text += shortNumber(line.numbers[i]);
  }
  return text + ")";
}

std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured, bool hidden) {
  std::string text;
  while (true) {
    const std::size_t close = caption.find('}');
    if (close == std::string_view::npos) return text.append(caption);
    const std::size_t open = caption.rfind('{', close);
    const auto value = open == std::string_view::npos
                           ? std::nullopt
                           : liveValue(caption.substr(open + 1, close - open - 1), frame, measured);
    text.append(caption.substr(0, value ? open : close + 1)).append(!value ? "" : hidden ? "?" : *value);
    caption.remove_prefix(close + 1);
  }
}

std::string matrixAsLatex(const Line& matrix) {
  std::string body = joinedRows(matrix, " & ", " \\\\\n", 1);
  for (std::size_t at = 0; (at = body.find('e', at)) != std::string::npos; at = body.find('}', at)) {
    const std::size_t end = std::min(body.find(' ', at), body.size());
    body.replace(at, end - at, fmt::format("\\times 10^{{{}}}", std::stoi(body.substr(at + 1, end - at - 1))));
  }
  return "\\begin{pmatrix}\n" + body + "\n\\end{pmatrix}\n";
}

std::string matrixAsText(const Line& matrix) {
  return joinedRows(matrix, " ", "\n", 11) + "\n";
}

std::string cameraAsGlm(const Frame& frame) {
  const ResolvedCamera& lens = frame.camera;
  const Camera& camera = frame.scene.camera;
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
