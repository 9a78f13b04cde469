#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "geometry/srgb.h"
#include "geometry/totals.h"
#include "overlay/gpu_terms.h"
#include "overlay/readout.h"
#include "overlay/shader_readouts.h"
#include "pipeline/techniques.h"
#include "pipeline/trace.h"
#include "platform/paths.h"
#include "render/camera_program.h"
#include "render/layer_reader.h"
#include "scene/named_keys.h"
#include "shell/cli/cli_session.h"
#include "shell/cli/json_out.h"
#include "shell/native/native.h"

// The commands that print.

namespace pinhole::cli {

namespace {

template <int N>
Json listOf(const glm::vec<N, double>& vector) {
  Json list = Json::array();
  for (int i = 0; i < N; ++i) list.push_back(vector[i] + 0.0);
  return list;
}

template <int N>
Json rowsOf(const glm::mat<N, N, double>& matrix) {
  Json rows = Json::array();
  for (int i = 0; i < N; ++i) rows.push_back(listOf(glm::transpose(matrix)[i]));
  return rows;
}

/// Window coordinates are those of the picture that `render` writes, in which the viewport may be letterboxed.
Json jsonOf(const PointTrace& point, const Frame& frame) {
  return {{"object", listOf(point.object)},
          {"world", listOf(point.world)},
          {"camera", listOf(point.camera)},
          {"clip", listOf(point.clip)},
          {"ndc", point.ndc ? listOf(*point.ndc) : Json()},
          {"window", point.ndc ? listOf(transformPoint(viewportMatrix(frame.viewport), *point.ndc)) : Json()},
          {"normal", point.normal != Vec3(0) ? listOf(point.normal) : Json()}};
}

Json jsonOf(const Lighting& lit) {
  Json lights = Json::array();
  for (const LightTerms& terms : lit.lights) {
    lights.push_back({{"L", listOf(terms.toLight)},
                      {"R", listOf(terms.reflected)},
                      {"n_dot_l", terms.nDotL},
                      {"r_dot_v", terms.rDotV},
                      {"diffuse", listOf(terms.diffuse)},
                      {"specular", listOf(terms.specular)}});
  }
  return {
      {"position", listOf(lit.position)}, {"N", listOf(lit.normal)}, {"V", listOf(lit.toViewer)}, {"lights", lights}};
}

Json jsonOf(const Shaded& shaded, const Frame& frame) {
  Json json{{"vertices", Json::array()},
            {"screen_barycentric", listOf(shaded.screenBarycentric)},
            {"position", listOf(shaded.position)},
            {"normal", listOf(unitOr(shaded.blendedNormal, Vec3(0)))},
            {"uv", listOf(shaded.uv)},
            {"texel", shaded.sample ? listOf(shaded.sample->color) : Json()},
            {"lit", Json::array()},
            {"ambient", listOf(shaded.ambient)},
            {"diffuse", listOf(shaded.diffuse)},
            {"specular", listOf(shaded.specular)}};
  for (const PointTrace& vertex : shaded.vertices) json["vertices"].push_back(jsonOf(vertex, frame));
  for (const Lighting& lit : shaded.lit) json["lit"].push_back(jsonOf(lit));
  return json;
}

Json jsonOf(const Fragment& fragment, const Frame& frame) {
  const Instance& instance = frame.instances[fragment.instance];
  Json json{{"object", instance.object}, {nameOf(fragment.primitive), fragment.element}};
  if (instance.model->nodes.size() > 1) json["node"] = instance.node;
  if (fragment.primitive == Primitive::triangle) json["polygon"] = instance.mesh().polygonOf(fragment.element);
  json["depth"] = fragment.depth;
  json["barycentric"] = listOf(fragment.barycentric);
  json["fate"] = nameOf(fragment.fate);
  return json;
}

Json jsonOf(const Layer& layer, const Frame& frame) {
  return {{"fragment", layer.fragment ? Json(*layer.fragment) : Json()},
          {"color", listOf(Vec3(layer.shaded.color))},
          {"opacity", layer.shaded.color.w},
          {"shadow", layer.shadow},
          {"share", layer.share == Vec3(layer.share.x) ? Json(layer.share.x) : listOf(layer.share)},
          {"gives", listOf(layer.contribution())},
          {"shading", layer.fragment ? jsonOf(layer.shaded, frame) : Json()}};
}

Json jsonOf(const glsl::Place& place) {
  return {{"file", place.file}, {"line", place.line}};
}

/// JSON has no NaN or infinity, so such a number is null, and `text` tells which it is.
void addVariables(Json& json, const glsl::ShaderTrace* trace) {
  json["variables"] = Json::array();
  if (trace == nullptr) return;
  for (const glsl::VariableValue& value : trace->values) {
    Json& entry = json["variables"].emplace_back(jsonOf(value.place));
    entry.update({{"name", value.name}, {"value", value.numbers}, {"type", value.type}});
    if (value.pass > 0) entry["pass"] = value.pass;
    if (!std::ranges::all_of(value.numbers, [](double n) { return std::isfinite(n); }))
      entry["text"] = value.text(true);
    if (&value == trace->firstNan()) json["first_nan"] = entry;
  }
  if (trace->discard) json["discard"] = jsonOf(*trace->discard);
  if (trace->truncated) json["truncated"] = true;
  for (const glsl::Place& place : trace->idleLines) json["idle_lines"].push_back(jsonOf(place));
  for (const glsl::Note& note : trace->notes) json["notes"].emplace_back(jsonOf(note.place))["text"] = note.text;
}

/// `traced` is the CPU's working, and `inputs` what the vertex shader is fed.
void addPoint(Json& out, const Frame& frame, Measurements& measured, Gpu& gpu, const PointTrace& traced,
              const VertexInputs& inputs) {
  const Instance& instance = frame.instances[inputs.draw.instance];
  out["matrices"] = {{"world", rowsOf(instance.worldFromFile())},
                     {"normal", rowsOf(instance.normalMatrix)},
                     {"view", rowsOf(frame.camera.cameraFromWorld)},
                     {"projection", rowsOf(frame.camera.clipFromCamera)}};
  out["point"] = jsonOf(traced, frame);
  feedPoseOf(instance, instance.surface->positionOf(inputs.index));
  const Vec4 clip =
      gpuClipOf(gpu, frame, instance, frame.scene.shading.mode, inputs.position + instance.origin, inputs.normal);
  if (editedStagesOf(frame.scene).vertex) {
    PointTrace point{.object = traced.object, .clip = clip};
    if (clip.w != 0) point.ndc = Vec3(clip) / clip.w;
    (out["point"] = jsonOf(point, frame)).update({{"world", nullptr}, {"camera", nullptr}});
  }
  out["point"]["gpu_clip"] = listOf(clip);
  measured.pointVariables = VariableReader().atVertex(gpu, frame, inputs, VariableReader::kSlotsInReport);
  addVariables(out["point"], measured.pointVariables.get());
}

/// The point is in object space already, so no skin or morph target moves it.
void tracePoint(Json& out, Frame frame, Measurements& measured, Gpu& gpu, const TraceOptions& options) {
  for (Instance& each : frame.instances) each.pose = {};
  const Instance* instance = frame.scene.pick.object == 0 ? frame.picked() : frame.instanceOf(0);
  if (instance == nullptr) throw std::runtime_error("--point is a point of object 0, which this scene does not show");
  addPoint(out, frame, measured, gpu,
           pinhole::tracePoint(frame, *instance, *options.point, options.normal.value_or(Vec3(0))),
           vertexInputsOf(frame, *instance, *options.point, options.normal.value_or(Vec3(0, 0, 1))));
}

void tracePickedVertex(Json& out, const Frame& frame, Measurements& measured, Gpu& gpu) {
  const Instance* instance = frame.withPickedVertex();
  const int vertex = frame.scene.pick.vertex;
  if (frame.picked() == nullptr)
    throw std::runtime_error("--vertex is one of the picked object, which this scene does not show");
  if (instance == nullptr) {
    throw UsageError(fmt::format("--vertex: the picked mesh has {} vertices, counted from 0",
                                 frame.picked()->mesh().positions.size()));
  }
  addPoint(out, frame, measured, gpu, traceVertex(frame, *instance, vertex), vertexInputsOf(frame, *instance, vertex));
  out["point"]["bind"] = listOf(instance->unposed(vertex).position + instance->origin);
}

/// Nothing is drawn outside the viewport, so a pixel there has the background's colour and no fragments.
Json letterboxPixel(CliSession& cli, glm::ivec2 pixel) {
  Scene scene = cli.session.scene;
  scene.probe.show = false;
  scene.compare.mode = CompareMode::off;
  const Image image = Figure(cli.assets, cli.session.document, cli.format).draw(scene);
  const std::uint8_t* read = image.pixel(pixel.x, pixel.y);
  return {{"color", listOf(scene.shading.srgb ? encodeSrgb(scene.background) : scene.background)},
          {"gpu_color", listOf(Vec3(read[0], read[1], read[2]) / 255.0)},
          {"fragments", Json::array()},
          {"variables", Json::array()}};
}

void tracePixel(Json& out, CliSession& cli, Frame& frame, Measurements& measured, Gpu& gpu, glm::ivec2 pixel) {
  const Vec2 centre = Vec2(pixel) + 0.5;
  if (!Rect{0, 0, frame.size.x, frame.size.y}.contains(centre)) {
    throw UsageError(
        fmt::format("--pixel: {},{} is outside a picture of {}x{}", pixel.x, pixel.y, frame.size.x, frame.size.y));
  }
  if (!frame.viewport.contains(centre)) {
    out["pixel"] = letterboxPixel(cli, pixel);
    return;
  }
  frame.scene.probe = {.show = true, .at = (centre - frame.viewport.corner()) / frame.viewport.size()};
  frame.probe = std::make_shared<const PixelTrace>(pinhole::tracePixel(frame, frame.probedPixel()));
  const PixelTrace& trace = *frame.probe;
  CameraPass pass;
  measured.layerColors = gpuLayerColorsOf(gpu, pass, frame);
  pass.draw(gpu, frame, {}, {}, {.probe = trace.pixel});
  measured.color = pass.measurements().color;
  measured.pixelVariables = VariableReader().atPixel(gpu, frame, trace, VariableReader::kSlotsInReport);
  Json& json = out["pixel"] = {
      {"color", listOf(trace.color)}, {"gpu_color", listOf(measured.color.value())}, {"fragments", Json::array()}};
  addVariables(json, measured.pixelVariables.get());
  if (editedStagesOf(frame.scene).any()) {
    json["color"] = json["gpu_color"];
    return printNotice("a shader is edited, so only the GPU's figures are given");
  }
  for (const Fragment& fragment : trace.fragments) json["fragments"].push_back(jsonOf(fragment, frame));
  if (onlyGpuExplains(frame)) {  // It reports on the fragment in front alone.
    json["color"] = json["gpu_color"];
    if (!trace.front || !measured.pixelVariables) return;
    Layer front = trace.layers.front();
    front.shaded = withGpuTerms(front.shaded, *measured.pixelVariables);
    json["shading"] = jsonOf(front.shaded, frame);
    json["shading"]["emission"] = listOf(lastValueOf(*measured.pixelVariables, "emitted").value_or(Vec3(0)));
    if (trace.layers.size() > 1) return;
    json["color"] = listOf(front.contribution());
    json["layers"].push_back(jsonOf(front, frame));
    return;
  }
  if (trace.front) json["shading"] = jsonOf(trace.shaded(), frame);
  if (trace.front || trace.layers.front().shadow < 1) {
    for (const Layer& layer : trace.layers) json["layers"].push_back(jsonOf(layer, frame));
  }
}

/// All that the panels' readouts would show, by name.
Json quantitiesOf(const Frame& frame, const Measurements& measured) {
  Json json = Json::object();
  for (const ReadoutInfo& readout : allReadouts()) {
    if (readout.name == "fates" && !frame.fates) continue;  // They visit every triangle.
    for (const Line& line : linesOf(readout.name, frame, measured)) {
      const Quantity& quantity = line.quantity;
      if (quantity.name.empty() || line.kind == Line::Kind::plot) continue;
      const std::vector<double> numbers = quantity.numbers();
      json[quantity.name] = numbers.empty()       ? Json(quantity.text())
                            : numbers.size() == 1 ? Json(numbers[0])
                                                  : Json(numbers);
    }
  }
  return json;
}

void printKeys(const std::vector<Field>& rows, const std::string& prefix, const Scene& defaults) {
  for (const Field& row : rows) {
    const std::string key = prefix + std::string(row.key);
    if (!row.isValue()) {
      if (row.type == FieldType::list)
        fmt::print("| `{}` | 0 to {} | | Makes the list that many fresh elements. |\n", key, row.max);
      printKeys(*row.children, key + (row.type == FieldType::list ? ".N." : "."), defaults);
      continue;
    }
    std::string values = row.type == FieldType::toggle    ? "`true`, `false`"
                         : row.type == FieldType::choice  ? fmt::format("`{}`", fmt::join(row.choiceNames(), "`, `"))
                         : row.type == FieldType::matrix  ? "16 numbers"
                         : row.type == FieldType::color   ? "colour"
                         : row.type != FieldType::numbers ? "text"
                         : row.count > 1                  ? fmt::format("{} numbers", row.count)
                         : row.integer                    ? "whole number"
                                                          : "number";
    if (row.type == FieldType::numbers && row.max < 1e9) values += fmt::format(", {:g} to {:g}", row.min, row.max);
    if (row.takesAuto) values += ", or `auto`";
    std::string example = key;
    for (std::size_t at = 0; (at = example.find(".N.")) != std::string::npos;) example[at + 1] = '0';
    const std::string value = formatValue(row, getValue(defaults, example));
    fmt::print("| `{}` | {} | {} | {} |\n", key, values,
               row.derived     ? "derived"
               : value.empty() ? ""
                               : "`" + value + "`",
               row.help);
  }
}

}  // namespace

void trace(const SceneOptions& scene, const TraceOptions& options) {
  SceneOptions alone = scene;  // An `auto` camera is fitted to the whole picture.
  alone.start.set.push_back(parseAssignment("view.layout=camera"));
  CliSession cli(alone);
  Gpu gpu;
  gpu.programs.edit(cli.session.scene.shaders);
  if (!gpu.programs.error().empty()) throw std::runtime_error(gpu.programs.error());
  cli.session.scene.probe.show = false;
  cli.session.scene.antialias = false;
  if (options.vertex) cli.session.scene.pick.vertex = *options.vertex;
  Frame frame = resolve(cli.session.scene, cli.assets, scene.size, {.windowIsViewport = true});
  NoticePrinter().print(frame);
  Json out = Json::object();
  LoopCheck check;
  const DrawView view = cameraViewOf(frame);
  const LoopVerdict vertices = gpu.shadowMaps.prepareForCamera(gpu, frame, view, check, false);
  if (const LoopVerdict loops = check.ofFragments(gpu, frame, view, vertices, false); !loops.error.empty())
    throw std::runtime_error(loops.error);
  Measurements measured;
  if (options.point) tracePoint(out, frame, measured, gpu, options);
  if (options.vertex) tracePickedVertex(out, frame, measured, gpu);
  if (options.pixel) tracePixel(out, cli, frame, measured, gpu, *options.pixel);
  measured.shaderInputs = shaderInputsOf(gpu, frame);
  for (const glsl::ShaderInput& input : measured.shaderInputs)
    out["bindings"][input.name] = glsl::bindingOf(input.sourceIn(frame.shaderInputs)).name;
  for (const std::string& notice : shaderNoticesOf(frame, measured)) printNotice(notice);
  out["quantities"] = quantitiesOf(frame, measured);
  print(out);
}

void info(const std::string& file) {
  if (isDocumentName(file)) throw UsageError("info takes a model, not a scene or lesson");
  Progress progress;
  AssetStore shapes(diskStorage());
  const auto model = file.starts_with(kBuiltinPrefix)
                         ? shapes.model(file, Object().detail)
                         : std::make_shared<const Model>(loadModel(diskStorage(), nameOf(pathOf(file)), progress));
  const ModelTotals totals = totalsOf(*model);
  Json materials = Json::array();
  for (const FileMaterial& material : model->materials) {
    if (material.name.empty() && !material.diffuse && !material.diffuseMap.texture) continue;
    materials.push_back(
        {{"name", material.name},
         {"diffuse", listOf(material.diffuse.value_or(Vec3(material.diffuseMap.texture ? 1 : kPlainGrey)))},
         {"opacity", material.opacity},
         {"texture", material.diffuseMap.texture ? Json(material.diffuseMap.texture->file) : Json()}});
  }
  const auto namesOf = [](const auto& named) {
    Json names = Json::array();
    for (const auto& one : named) names.push_back(one.name);
    return names;
  };
  for (const std::string& notice : model->notices) printNotice(notice);
  print({{"vertices", totals.vertices},
         {"triangles", totals.triangles},
         {"lines", totals.lines},
         {"points", totals.points},
         {"area", totals.area},
         {"bounds", {{"min", listOf(totals.bounds.min)}, {"max", listOf(totals.bounds.max)}}},
         {"closed", totals.closed},
         {"vertex_colors", totals.colored},
         {"nodes", model->nodes.size()},
         {"cameras", namesOf(model->cameras)},
         {"clips", namesOf(model->clips)},
         {"materials", materials},
         {"notices", model->notices}});
}

void lessons() {
  Json list = Json::array();
  for (const std::string& name : lessonNames()) {
    const Document lesson = builtinLesson(name);
    list.push_back({{"name", name}, {"title", lesson.title}, {"steps", lesson.steps.size()}});
  }
  print(list);
}

void keys() {
  fmt::print(
      "# Keys\n\n`pinhole keys` prints this page. A key is the path of a value in a [scene file](scenes.md), and "
      "what "
      "`--set` takes.\nVectors and colours are written `x,y,z`; colours run from 0 to 1; angles are in degrees; "
      "`N` counts from 0.\n"
      "A derived key is another way to state stored ones: it can be set, and is not saved in a scene.\n\n"
      "| Key | Values | Default | Meaning |\n|---|---|---|---|\n");
  Scene defaults{
      .objects = {Object{
          .steps = {TransformStep{}}, .keyframes = {Keyframe{}}, .pose = {NodePose{}}, .morphs = {MorphWeight{}}}}};
  defaults.compare.variants.emplace_back();
  printKeys(sceneFields(), "", defaults);
  for (const Field& row : namedFields()) {
    fmt::print("| `{}NAME` | {}, or `auto` | `auto` | {} |\n", row.key, row.takesFewer ? "1 to 4 numbers" : "text",
               row.help);
  }
  fmt::print(
      "| `ui.scale` | number, 0.5 to 4 | `1` | The size of text and controls. A preference, not saved in scenes. "
      "|\n");
}

}  // namespace pinhole::cli
