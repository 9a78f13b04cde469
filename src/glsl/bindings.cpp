#include "glsl/bindings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "glsl/syntax.h"
#include "scene/value.h"

namespace pinhole::glsl {

namespace {

using enum InputKind;

constexpr Binding kBindings[] = {
    {"position", "the vertex's position", attribute,
     "position pos vertex vertexposition vertexpos vertpos vert coord3d point"},
    {"normal", "its normal", attribute, "normal norm vertexnormal vertnormal nrm"},
    {"uv", "its texture coordinates", attribute,
     "uv uv0 st texcoord texcoords texcoord0 texturecoord texturecoords textcoord vertexuv vertextexcoord tex"},
    {"color", "its colour", attribute, "color colour col vertexcolor vertcolor"},
    {"polygon_centre", "its polygon's centroid", attribute, "polygoncentre"},
    {"corner", "which corner it is", attribute, "corner"},
    {"nothing", "zeros", attribute, ""},
    {"tangent", "its tangent, under a normal map", attribute, "tangent vertextangent"},
    {"joints", "the joints that move it", attribute, "joints"},
    {"weights", "their weights", attribute, "weights"},
    {"vertex_index", "its place in the morph targets", attribute, "vertexindex"},
    {"world", "the world matrix", matrix, "world model m w modeltoworld objecttoworld localtoworld transform"},
    {"view", "the view matrix", matrix, "view v camera viewing worldtoview worldtocamera"},
    {"projection", "the projection matrix", matrix, "projection proj p perspective cameratoclip"},
    {"model_view", "view · world", matrix, "modelview mv worldview wv modeltocamera"},
    {"view_projection", "projection · view", matrix, "viewprojection viewproj vp pv projview projectionview"},
    {"model_view_projection", "projection · view · world", matrix,
     "mvp wvp pvm modelviewprojection modelviewproj worldviewprojection worldviewproj"},
    {"normal_matrix", "L⁻ᵀ, to world space", matrix, "normal norm n worldinversetranspose modelinversetranspose"},
    {"normal_matrix_camera", "L⁻ᵀ, to camera space", matrix, ""},
    {"inverse_view", "the view matrix's inverse", matrix, "inverseview viewinverse invview"},
    {"identity", "the identity", matrix, ""},
    {"eye", "EYE", vector,
     "eye eyepos eyeposition viewpos viewposition camerapos cameraposition campos viewworldposition"},
    {"eye_camera", "EYE in camera space", vector, ""},
    {"light_position", "the light's position", vector,
     "lightposition lightpos lightpositions lightsposition pointlightsposition lightworldposition "
     "lightpositionworldspace"},
    {"light_position_camera", "the light's position in camera space", vector, ""},
    {"to_light", "the direction to the light", vector,
     "lightdir tolight lightvector reverselightdirection directionalvector"},
    {"to_light_camera", "the direction to the light in camera space", vector, ""},
    {"from_light", "the direction in which the light travels", vector, "dirlightdirection"},
    {"light_color", "the light's colour", vector,
     "lightcolor lightcolour lightcolors lightscolor lightdiffuse lightspecular lightintensity srcdiff srcspec ld ls "
     "lightld lightls dirlightdiffuse dirlightspecular diffuselight"},
    {"ambient_light", "the ambient light", vector,
     "ambientlight lightambient srcambi la lightla globalambient dirlightambient"},
    {"ka", "the material's ka", vector, "ka matambi materialambient materialka ambientcolor"},
    {"kd", "the material's kd", vector, "kd matdiff materialdiffuse materialkd diffusecolor objectcolor"},
    {"ks", "the material's ks", vector, "ks matspec materialspecular materialks specularcolor"},
    {"ambient_product", "ambient light · ka", vector, "ambientproduct"},
    {"diffuse_product", "the light's colour · kd", vector, "diffuseproduct"},
    {"specular_product", "the light's colour · ks", vector, "specularproduct"},
    {"resolution", "the picture's size in pixels", vector, "resolution screensize viewportsize"},
    {"shininess", "the material's shininess", scalar, "shininess matsh materialshininess"},
    {"opacity", "the material's opacity", scalar, "opacity"},
    {"time", "the clock, in seconds", scalar, "time clock seconds elapsedtime"},
    {"texture", "the material's texture", sampler,
     "image tex tex0 texture texture0 texture1 texturemap texmap sampler samp map colormap diffusemap diffusetexture "
     "materialdiffuse texturediffuse1 ourtexture maintex albedomap"},
    {"own", "a value of its own", scalar, ""},
    {"builtin", "what the built-in shaders get", scalar, ""},
};
static_assert(std::size(kBindings) == static_cast<std::size_t>(Source::builtin) + 1);

/// `u_ModelViewMatrix` becomes `modelview`, and `lights[1].position` becomes `lightsposition`.
std::string plainNameOf(std::string_view name, InputKind kind, bool dropsPrefix) {
  for (const std::string_view prefix : {"in", "u", "a", "v", "i", "s"}) {
    const char next = name.size() > prefix.size() ? name[prefix.size()] : ' ';
    if (!dropsPrefix || !name.starts_with(prefix) || (next != '_' && (next < 'A' || next > 'Z'))) continue;
    name.remove_prefix(prefix.size());
    break;
  }
  std::string plain;
  bool inIndex = false;
  for (const char c : lowerCase(name)) {
    inIndex = c == '[' || (inIndex && c != '.');
    if (!inIndex && c != '_' && c != '.') plain += c;
  }
  for (const std::string_view word : {"matrix", "mat", "mtx"}) {
    if (kind == matrix && plain.ends_with(word)) return plain.substr(0, plain.size() - word.size());
    if (kind == matrix && plain.starts_with(word)) return plain.substr(word.size());
  }
  return plain;
}

bool mentionsAny(const std::string& name, std::string_view words) {
  const std::string lower = lowerCase(name);
  return std::ranges::any_of(split(words, " "),
                             [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

std::optional<Source> statedSourceOf(const ShaderInput& input, const ShaderInputs& inputs) {
  const auto stated = inputs.bindings.find(input.name);
  if (stated == inputs.bindings.end()) return std::nullopt;
  for (const Source source : input.choices()) {
    if (bindingOf(source).name == stated->second) return source;
  }
  return std::nullopt;
}

}  // namespace

const Binding& bindingOf(Source source) {
  return kBindings[static_cast<std::size_t>(source)];
}

InputKind ShaderInput::kind() const {
  const Shape shape = shapeOf(type);
  if (attribute) return InputKind::attribute;
  return shape.base == 0 ? sampler : shape.columns > 1 ? matrix : shape.rows > 1 ? vector : scalar;
}

bool ShaderInput::isColor() const {
  return (type == "vec3" || type == "vec4") && mentionsAny(name, "colo tint albedo emi ambi diffuse specular");
}

std::size_t ShaderInput::light() const {
  const std::size_t bracket = name.find('[');
  return bracket == std::string::npos ? 0 : std::strtoul(name.c_str() + bracket + 1, nullptr, 10);
}

std::vector<Source> ShaderInput::choices() const {
  std::vector<Source> sources;
  if (guess == Source::builtin) sources.push_back(guess);
  if (!attribute && kind() != matrix) sources.push_back(Source::own);
  const bool bindable = attribute || shapeOf(type).base == 'f' || type == "sampler2D";
  for (int i = 0; bindable && i < static_cast<int>(Source::own); ++i) {
    if (kBindings[i].kind == kind()) sources.push_back(static_cast<Source>(i));
  }
  return sources;
}

Source ShaderInput::sourceIn(const ShaderInputs& inputs) const {
  if (const auto stated = statedSourceOf(*this, inputs)) return *stated;
  const bool set = kind() == sampler ? inputs.samplers.contains(name) : inputs.uniforms.contains(name);
  return set && !attribute && kind() != matrix ? Source::own : guess;
}

std::string ShaderInput::warningIn(const ShaderInputs& inputs) const {
  if (const auto stated = inputs.bindings.find(name); stated != inputs.bindings.end()) {
    if (statedSourceOf(*this, inputs)) return {};
    return fmt::format("bindings.{}: a {} cannot be bound to \"{}\"", name, type, stated->second);
  }
  if (kind() == sampler && type != "sampler2D" && guess != Source::builtin)
    return fmt::format("{} gets no image: only a sampler2D can", name);
  if (guess != Source::identity && guess != Source::nothing) return {};
  return fmt::format("{0} has no name that Pinhole knows, and gets {1}; set bindings.{0}", name,
                     bindingOf(guess).meaning);
}

ShaderInput inputNamed(const std::string& name, const std::string& type, bool isAttribute) {
  ShaderInput input{.name = name, .type = type, .attribute = isAttribute};
  const InputKind kind = input.kind();
  input.guess = isAttribute ? Source::nothing : kind == matrix ? Source::identity : Source::own;
  for (const bool dropsPrefix : {false, true}) {
    const std::string plain = plainNameOf(name, kind, dropsPrefix);
    for (const Source source : input.choices()) {
      if (isOneOf(plain, bindingOf(source).usualNames)) input.guess = source;
    }
    // As a member it is the way in which the light travels, and alone it is L.
    if (plain == "lightdirection" && kind == vector)
      input.guess = name.find('.') == std::string::npos ? Source::toLight : Source::fromLight;
  }
  if (type == "float") input.initial.x = 0.5;
  if (input.isColor()) input.initial = mentionsAny(name, "emi") ? Vec4(0, 0, 0, 1) : Vec4(1);
  return input;
}

void guessSpace(std::span<ShaderInput> inputs) {
  const auto has = [&](Source source) { return std::ranges::count(inputs, source, &ShaderInput::guess) > 0; };
  if (!has(Source::modelView) || has(Source::world)) return;
  for (ShaderInput& input : inputs) {
    if (input.guess == Source::normalMatrix) input.guess = Source::normalMatrixInCamera;
    if (input.guess == Source::eye) input.guess = Source::eyeInCamera;
    if (input.guess == Source::lightPosition) input.guess = Source::lightPositionInCamera;
    if (input.guess == Source::toLight) input.guess = Source::toLightInCamera;
  }
}

}  // namespace pinhole::glsl
