#include "overlay/readout.h"

#include <algorithm>
#include <map>

#include "overlay/motion_readouts.h"
#include "overlay/readout_lines.h"
#include "overlay/shader_readouts.h"

namespace pinhole {

std::span<const ReadoutInfo> allReadouts() {
  using namespace readouts;
  static constexpr ReadoutInfo kAll[] = {
      {"stages", "The four stages", stages, "vertices triangles lights pixels"},
      {"model", "The model", model, "vertices polygons triangles size nodes"},
      {"file", "As a polygon list", polygonList, "header vertex polygon"},
      {"world", "World matrix", world,
       "matrix det diagnosis mirror parent step typed translate spin rotate scale keyed upright node"},
      {"normal", "Normal matrix", normal, "matrix n naive right angle"},
      {"camera", "Camera axes", camera, "u v n at_camera"},
      {"view", "View matrix", view, "matrix diagnosis rotate translate"},
      {"projection", "Projection matrix", projection,
       "matrix row3 unflipped planes aspect box diagnosis flip deform scale translate shear"},
      {"viewport", "Viewport", viewport, "matrix size"},
      {"vertex", "The picked vertex", vertex, "bind morphed object world camera clip gpu_clip ndc window"},
      {"trip", "Each multiplication", trip, "world translated camera clip ndc window"},
      {"similar", "Similar triangles", similar, "y w d projected"},
      {"shadow", "Shadow matrix", shadow, "light matrix vertex back flatten translate"},
      {"objects", "Frustum culling", objects, "drawn skipped"},
      {"upload", "Traffic to the GPU", upload, "bytes ms"},
      {"vectors", "Vector products", vectors, "dot length projection matrix cross area tensor"},
      {"rotation", "The rotation", rotation,
       "matrix axis angle along identity cross parallel across turned q negated inverse back rx ry rz"},
      {"slerp", "Slerp", readouts::slerp, "q0 q1 dot angle t q"},
      {"quaternions", "Quaternion algebra", quaternions, "q0 q1 sum product reversed conjugate norm identity drift"},
      {"node", "The picked node", node, "name parent triangles local model world inverse_bind skinning"},
      {"keyframe", "Between two keyframes", keyframe, "times u position scale q det matrix"},
      {"skin", "Skinning the vertex", skin, "bind joint weight local moved skinned matrix det"},
      {"morph", "Morphing the vertex", morph, "base weight offset morphed"},
      {"picking", "The picking ray", picking,
       "window ndc camera_near camera_far world_near world_far direction object_near object_far volumes tested hit "
       "triangle t barycentric point"},
      {"arcball", "The arcball", arcball, "p0 p1 axis arc angle q"},
      {"bezier", "Bézier", bezier, "t q0 q1 q2 r0 r1 point weights tangent along_s along_t normal"},
      {"fates", "Triangles by fate", fates, "drawn clipped culled outside total"},
      {"facing", "The facing test", facing, "n dot area winding side"},
      {"clipping", "Clipping", clipping, "cuts corners points"},
      {"raster", "The walk", raster, "steps covered from to increment point pixel"},
      {"depth", "Depth precision", depth, "plot distance stored gap inverse_w ratio"},
      {"probe", "The probed pixel", probe, "pixel object triangle line point color gpu_color"},
      {"fragments", "Its fragments", fragments, "count depth"},
      {"corners", "Its triangle's vertices", corners, "object world camera clip ndc window"},
      {"interpolation", "Interpolation", interpolation, "screen correct position normal length uv texel level sample"},
      {"lighting", "Lighting", lighting,
       "n v l r n_dot_l r_dot_v lit ambient diffuse specular sum written background shadow opacity through gives rest "
       "total h n_dot_h v_dot_h distance attenuation cosine spot unshadowed light base metallic roughness distribution "
       "visibility fresnel texel mirrored emission share"},
      {"normal_map", "Normal mapping", normalMap, "slope texel local t b n mapped angle sign"},
      {"shadow_map", "Shadow mapping", shadowMap, "matrix texel st depth stored passed taps lit"},
      {"reflection", "The cube map", reflection, "direction face st color"},
      {"blending", "Blending", blending, "alpha src src_factor dst dst_factor result color"},
      {"samples", "Its samples", samples, "covered color depth shadings resolved"},
      {"mipmap", "Its footprint in the texture", mipmap, "dx dy side level tap weights finer coarser share sample"},
      {"pixel", "The fragment shader's variables", pixel, ""},
      {"point", "The vertex shader's variables", point, ""},
  };
  return kAll;
}

const ReadoutInfo* findReadout(std::string_view name) {
  const auto found = std::ranges::find(allReadouts(), name.substr(0, name.find('.')), &ReadoutInfo::name);
  return found == allReadouts().end() ? nullptr : &*found;
}

namespace {

/// Every line of a readout, with each quantity named, and held where `hold` covers it.
Readout namedLinesOf(const ReadoutInfo& info, const Frame& frame, const Measurements& measured, const Hold& hold) {
  Readout lines = info.make(frame, measured);
  dropBuiltinFigures(info.name, lines, frame, measured);
  std::map<std::string, int> counts;
  for (Line& line : lines) {
    if (line.id.empty() && line.kind >= Line::Kind::row && (hold.numbers || !hold.asked.empty())) line.quantity.hold();
    if (line.id.empty()) continue;
    line.quantity.name = fmt::format("{}.{}", info.name, line.id);
    const bool rowIsHeld =
        hold.coversQuantity(line.quantity.name) ||
        (line.factor && Hold{.names = hold.names}.coversQuantity(fmt::format("{}.factors", info.name)));
    if (const int count = ++counts[line.id]; count > 1) line.quantity.name += fmt::format("_{}", count);
    if (!rowIsHeld && !hold.coversQuantity(line.quantity.name)) continue;
    line.quantity.hold();
    line.swatch.reset();
    line.marker.reset();
  }
  return lines;
}

}  // namespace

Readout linesOf(std::string_view name, const Frame& frame, const Measurements& measured, const Hold& hold) {
  const ReadoutInfo* info = findReadout(name);
  if (info == nullptr) return {};
  Readout lines = namedLinesOf(*info, frame, measured, hold);
  const auto ids = split(name.substr(std::min(info->name.size() + 1, name.size())), ",");
  const auto named = [&](const Line& line) {
    return std::ranges::count(ids, line.id) > 0 || (line.factor && std::ranges::count(ids, "factors") > 0);
  };
  // Where none of the named rows is there, the readout's note says why.
  const Line::Kind kept = std::ranges::any_of(lines, named) ? Line::Kind::warning : Line::Kind::note;
  const bool anyHeld = std::ranges::any_of(lines, [](const Line& line) { return line.quantity.held; });
  const Hold byName{.names = hold.names};
  const bool isAsked = findReadout(hold.asked) == info;
  std::erase_if(lines, [&](const Line& line) {
    if (isAsked && (line.id.empty() || line.quantity.held)) return true;  // Its formulas are what hints are for.
    if (line.id.empty()) {                                                // Words would tell of what is held.
      if (anyHeld && (line.kind == Line::Kind::warning || std::ranges::count(hold.names, info->name) > 0)) return true;
      return !ids.empty() && (line.kind != kept || (line.aboutMatrix && std::ranges::count(ids, "matrix") == 0));
    }
    if (byName.coversQuantity(line.quantity.name) || byName.coversQuantity(withoutCount(line.quantity.name)))
      return true;
    return ids.empty() ? line.onlyByName : !named(line);
  });
  return lines;
}

bool isQuantityName(std::string_view name) {
  if (glsl::variableNameOf(name)) return true;
  const ReadoutInfo* info = findReadout(name);
  return info != nullptr && name != info->name && isAmong(withoutCount(name.substr(info->name.size() + 1)), info->rows);
}

std::optional<Quantity> quantityOf(std::string_view name, const Frame& frame, const Measurements& measured,
                                   const Hold& hold) {
  if (!isQuantityName(name)) return std::nullopt;
  if (auto variable = shaderQuantityOf(name, measured)) {
    if (hold.coversQuantity(name.substr(0, name.find_first_of("@#")))) variable->hold();
    return variable;
  }
  for (Line& line : namedLinesOf(*findReadout(name), frame, measured, hold)) {
    if (line.quantity.name == name) return std::move(line.quantity);
  }
  return std::nullopt;
}

}  // namespace pinhole
