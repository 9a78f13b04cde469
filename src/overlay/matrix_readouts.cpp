#include "overlay/readout_lines.h"
#include "pipeline/trace.h"
#include "scene/rotation.h"

// A matrix's factors and diagnosis, and each multiplication of a vertex's trip.

namespace pinhole::readouts {

namespace {

void addFactor(Readout& lines, std::string id, std::string label, const Mat4& value) {
  lines.push_back(matrix(std::move(id), std::move(label), value));
  lines.back().factor = lines.back().onlyByName = true;
}

/// The textbook's two factors of a look-at matrix.
std::pair<Mat4, Mat4> viewFactorsOf(const ResolvedCamera& camera) {
  return {Mat4(glm::transpose(camera.axes)), translation(-camera.eye)};
}

std::string bracketed(double number) {
  const std::string text = shortNumber(number);
  return text.starts_with('-') ? "(" + text + ")" : text;
}

/// One row for each coordinate, with its sum written out. Returns the product.
Vec4 addProduct(Readout& lines, const char* id, std::string title, const Mat4& matrix, const Vec4& vector) {
  lines.push_back(heading(std::move(title)));
  const Vec4 product = matrix * vector;
  for (int r = 0; r < 4; ++r) {
    std::string sum;
    for (int k = 0; k < 4; ++k)
      sum += fmt::format("{}{}·{}", k > 0 ? " + " : "", bracketed(matrix[k][r]), bracketed(vector[k]));
    lines.push_back(
        worded(row(id, std::string(1, "xyzw"[r]), product[r]), fmt::format("{} = {}", sum, shortNumber(product[r]))));
  }
  return product;
}

}  // namespace

void addDiagnosis(Readout& lines, const Diagnosis& diagnosis) {
  std::string all;
  for (const Finding& finding : diagnosis) {
    lines.push_back(warning(finding.sentence));
    lines.back().aboutMatrix = true;
    lines.back().fault = finding.fault;
    all += (all.empty() ? "" : " ") + finding.sentence;
  }
  if (diagnosis.empty()) return;
  lines.push_back(onlyByName(row("diagnosis", "it is", all)));
}

std::string addWorldFactors(Readout& lines, const Frame& frame, const Instance& instance) {
  std::string formula;
  const std::vector<Factor> factors = worldFactorsOf(frame.scene, instance);
  for (const Factor& factor : factors) {
    formula += (formula.empty() ? "" : "·") + factor.symbol;
    if (factors.size() > 1) addFactor(lines, factor.name, factor.symbol, factor.matrix);
  }
  return formula;
}

void addViewFactors(Readout& lines, const Frame& frame) {
  if (frame.scene.camera.viewMatrix) return;
  const auto [rotate, translate] = viewFactorsOf(frame.camera);
  addFactor(lines, "rotate", "rotate: u, v and n as rows", rotate);
  addFactor(lines, "translate", "translate(−EYE)", translate);
}

void addProjectionFactors(Readout& lines, const Frame& frame) {
  const ResolvedCamera& camera = frame.camera;
  if (frame.scene.camera.projectionMatrix || camera.leftHanded) return;
  const Mat4 flip = scaling({1, 1, -1});
  if (frame.scene.camera.projection == Projection::perspective) {
    addFactor(lines, "flip", "the z-flip", flip);
    addFactor(lines, "deform", "frustum to cube", flip * camera.clipFromCamera);
    return;
  }
  const Mat4 box = orthographicMatrix(camera.box, camera.zNear, camera.zFar);
  addFactor(lines, "scale", "scale the box to 2×2×2, with the z-flip", Mat4(Mat3(box)));
  addFactor(lines, "translate", "translate its middle to the origin", glm::inverse(Mat4(Mat3(box))) * box);
  if (frame.scene.camera.projection == Projection::oblique)
    addFactor(lines, "shear", "shear", glm::inverse(box) * camera.clipFromCamera);
}

void addShadowFactors(Readout& lines, const Frame& frame) {
  const Vec4& light = frame.shadow->light;
  if (light.w == 0 || frame.groundHeight != 0) return;
  addFactor(lines, "back", "T(light)", translation(Vec3(light)));
  addFactor(lines, "flatten", "M", translation(-Vec3(light)) * frame.shadow->matrix * translation(Vec3(light)));
  addFactor(lines, "translate", "T(−light)", translation(-Vec3(light)));
}

void addEulerFactors(Readout& lines, const Object& object) {
  for (const int axis : axesOf(object.rotationOrder)) {
    lines.push_back(matrix(fmt::format("r{}", "xyz"[axis]),
                           fmt::format("R{}({}°)", "xyz"[axis], shortNumber(object.rotation[axis])),
                           rotationAbout(unitAxis(axis), object.rotation[axis])));
    lines.back().text = fmt::format("R_{}({}°)", "xyz"[axis], shortNumber(object.rotation[axis]));
    lines.back().factor = lines.back().onlyByName = true;
  }
}

Readout trip(const Frame& frame, const Measurements&) {
  const Instance* instance = frame.withPickedVertex();
  if (instance == nullptr) return {note("Click an object to pick one of its vertices.")};
  const ResolvedCamera& camera = frame.camera;
  const PointTrace traced = traceVertex(frame, *instance, frame.scene.pick.vertex);
  Readout lines;
  Vec4 point = addProduct(lines, "world", "world = [L|t] · object", instance->worldFromFile(), Vec4(traced.object, 1));
  if (frame.scene.camera.viewMatrix) {
    point = addProduct(lines, "camera", "camera = view · world", camera.cameraFromWorld, point);
  } else {
    const auto [rotate, translate] = viewFactorsOf(camera);
    point = addProduct(lines, "translated", "translated = translate(−EYE) · world", translate, point);
    point = addProduct(lines, "camera", "camera = rotate · translated", rotate, point);
  }
  point = addProduct(lines, "clip", "clip = projection · camera", camera.clipFromCamera, point);
  if (!traced.ndc) {
    lines.push_back(warning("w = 0, so there is no divide."));
    return lines;
  }
  lines.push_back(heading("NDC = clip / w"));
  for (int i = 0; i < 3; ++i) {
    const double ndc = (*traced.ndc)[i];
    lines.push_back(worded(row("ndc", std::string(1, "xyz"[i]), ndc),
                           fmt::format("{} / {} = {}", shortNumber(point[i]), bracketed(point.w), shortNumber(ndc))));
  }
  addProduct(lines, "window", "window = viewport · NDC", frame.windowFromNdc(), Vec4(*traced.ndc, 1));
  return lines;
}

}  // namespace pinhole::readouts
