#include "app/handout.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/html.h"
#include "app/xml.h"
#include "glsl/shader_source.h"
#include "glsl/syntax.h"
#include "overlay/caption.h"
#include "overlay/shader_readouts.h"
#include "scene/named_keys.h"
#include "scene/titles.h"

namespace pinhole {

namespace {

using ui::Answers;

constexpr std::string_view kStyle = R"(
:root { color-scheme: only light }
body { font: 17px/1.5 system-ui, sans-serif; color: #16181d; background: #fff; max-width: 52em; margin: auto; padding: 1em }
h1, h2, h3 { line-height: 1.2; break-after: avoid }
h2 { font-size: 1.2em; margin: 0 0 .5em }
h3 { font-size: 1em; margin: 0 0 .25em }
section { margin-bottom: 2.2em }
p, ul, ol { margin: .5em 0 }
img { float: left; max-width: 100%; max-height: 26em; margin: 0 1.5em .6em 0 }
code, pre { font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: .88em }
pre { font-size: .75em; line-height: 1.3; white-space: pre-wrap; margin: 0; padding: .5em .8em; border: 1px solid #ccd }
math { font-size: 1.08em }
mtable { border: solid; border-width: 0 1px; border-radius: .25em }
mtd { padding: .22em .45em }
.formulas { math-style: normal }
.bold { font-weight: bold }
.word + .word, .word + mi, mi + .word { padding-left: .17em }
.numbers mtd { text-align: right; text-align: -webkit-right }
.lead, aside, .answer { break-inside: avoid }
.facts { display: flow-root; font-size: .88em; margin: .7em 0 }
aside { display: inline-block; vertical-align: top; max-width: 100%; overflow-x: auto; margin: 0 1.5em .7em 0 }
aside p { margin: .15em 0 }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: baseline; padding: 0 .8em 0 0 }
th, .faint { font-weight: normal; color: #505868 }
.swatch { display: inline-block; width: .9em; height: .9em; border: 1px solid #888; print-color-adjust: exact }
.code { margin: .7em 0 }
.code h3 { font-size: .88em }
.answer { border-left: 3px solid #88a; padding-left: .9em; margin: .8em 0 }
summary { font-weight: bold; cursor: pointer }
.room { height: 4.5em; border-bottom: 1px solid #bbc }
@page { margin: 16mm 18mm }
@media print {
  body { font-size: 10pt; max-width: none; padding: 0 }
  img { max-height: 64mm }
  aside { overflow: visible }
  summary { list-style: none }
  details:not([open]) { height: 4.5em; border-left: 0; border-bottom: 1px solid #bbc }
  details:not([open]) summary { display: none }
}
)";

/// Without the white rows and columns around it.
Image cropped(const Image& image) {
  glm::ivec2 low(image.width, image.height);
  glm::ivec2 high(0);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const std::uint8_t* pixel = image.pixel(x, y);
      if ((pixel[0] & pixel[1] & pixel[2]) == 255) continue;
      low = glm::min(low, {x, y});
      high = glm::max(high, {x + 1, y + 1});
    }
  }
  if (high.x == 0) return image;
  Image part{high.x - low.x, high.y - low.y};
  for (int y = low.y; y < high.y; ++y) {
    part.rgba.insert(part.rgba.end(), image.pixel(low.x, y), image.pixel(high.x - 1, y) + 4);
  }
  return part;
}

/// Of a uniform, a sampler or a binding of an edited shader.
std::string valueOfShaderInput(const std::string& key, const Figure& figure) {
  const Scene& scene = figure.views().frame->scene;
  const std::vector<glsl::ShaderInput>& inputs = figure.measurements().shaderInputs;
  const auto input = std::ranges::find(inputs, key.substr(key.find('.') + 1), &glsl::ShaderInput::name);
  if (input == inputs.end()) throw BadValue("the shader has no such input");
  if (key.starts_with(kBindingPrefix)) return std::string(glsl::bindingOf(input->sourceIn(scene.shaderInputs)).meaning);
  const Value value = getValue(scene, key);
  if (const auto* image = std::get_if<std::string>(&value)) return image->substr(image->find_last_of("/\\:") + 1);
  if (key.starts_with(kSamplerPrefix)) return "none";
  const Vec4 numbers = value == Value() ? input->initial : std::get<Vec4>(value);
  return withMinusSigns(
      listedNumbers({&numbers.x, &numbers.x + std::clamp<int>(glsl::shapeOf(input->type).rows, 1, 4)}));
}

/// As its control shows it. Files go by their own names, without their folders.
std::string valueOfControl(const std::string& key, const Field& field, const Figure& figure, const Hold& hold) {
  if (hold.coversKey(key)) return "?";
  if (namedFieldOf(key) != nullptr) return valueOfShaderInput(key, figure);
  const Frame& frame = *figure.views().frame;
  const Value value = getValue(frame.scene, key);
  if (key == "view.scrub") {
    const ViewSettings& view = frame.scene.view;
    return (view.morph > 0 ? "past " : "") +
           choiceLabel(field, std::get<std::string>(getValue(frame.scene, "view.space")));
  }
  if (meansNone(field, value)) return "none";
  if (field.type == FieldType::toggle) return std::get<bool>(value) ? "on" : "off";
  if (field.type == FieldType::choice) return choiceLabel(field, std::get<std::string>(value));
  const std::string text = valueOfKey(field, key, frame);
  if (field.type == FieldType::source) return text.substr(text.find(':') + 1);
  return field.type == FieldType::text ? text : withMinusSigns(text);
}

std::string controlsOf(const Step& step, const Figure& figure, const Hold& hold, const SymbolColors& colors) {
  std::string rows;
  for (const std::string& key : step.controls) {
    const Field* field = findField(key);
    if (field == nullptr || !field->isValue() || key.starts_with(kShaderPrefix) || key == "animation.playing") continue;
    if (field->type == FieldType::matrix) continue;  // It is among the readouts.
    try {
      rows += tableRowOf(key, titleOfKey(figure.views().frame->scene, key == "view.scrub" ? "view.space" : key),
                         escaped(valueOfControl(key, *field, figure, hold)), colors);
    } catch (const BadValue&) {  // The scene has no such element, and the window would show no control.
    }
  }
  return rows.empty() ? "" : "<aside><h3>Controls</h3>\n<table>" + rows + "</table></aside>\n";
}

/// The step's own, after the matrices that it has as controls.
std::vector<std::string> readoutsOf(const Step& step) {
  std::vector<std::string> names;
  for (const std::string& key : step.controls) {
    const Field* field = findField(key);
    if (field != nullptr && field->type == FieldType::matrix) names.push_back(quantityOfMatrixKey(key));
  }
  names.insert(names.end(), step.readouts.begin(), step.readouts.end());
  return names;
}

class Handout {
 public:
  Handout(const Document& document, const Patch& set, AssetStore& assets, const FigureOptions& options)
      : document_(document), set_(set), figure_(assets, document, options), pin_(pinFor(assets, options.framing())) {}

  std::string sectionOf(std::size_t index, Answers answers) {
    const Step& step = document_.steps[index];
    const Side question = sideOf(index, false);
    std::string html =
        fmt::format("<section>\n<div class=\"lead\"><h2>{}. {}</h2>\n{}{}</div>\n{}", index + 1, escaped(step.title),
                    question.words, factsOf(question, {}), codeOf(question, index, true));
    if (step.isQuestion() && (answers == Answers::none || (step.exercise && document_.studentsCopy))) {
      html += "<div class=\"room\"></div>\n";
    } else if (step.isQuestion()) {
      const Side answer = sideOf(index, true);
      const std::string body = answer.words + factsOf(answer, question.facts) +
                               (answer.code == question.code ? "" : codeOf(answer, index, false));
      html += answers == Answers::shown
                  ? "<div class=\"answer\"><h3>Answer</h3>\n" + body + "</div>\n"
                  : "<details class=\"answer\"><summary>Answer</summary>\n" + body + "</details>\n";
    }
    return html + "</section>\n";
  }

 private:
  /// A step before or after its answer.
  struct Side {
    std::string words;
    std::vector<std::string> facts;  ///< The picture, the controls and the readouts.
    ShaderEdits code;
    ShaderEdits edits;
  };

  Side sideOf(std::size_t index, bool answered) {
    const Step& step = document_.steps[index];
    const Hold hold = answered ? Hold() : holdOf(step);
    const Scene scene = patched(sceneOfStep(document_, index, answered, pin_), set_, pin_);
    const Image image = figure_.draw(scene, hold);
    const Frame& frame = *figure_.views().frame;
    const Measurements& measured = figure_.measurements();
    const SymbolColors colors = symbolColorsOf(figure_.overlays(), kLightPalette);
    std::optional<Scene> target;
    Side side{.words = htmlOf(captionOf(answered ? step.answer : step.caption, frame, measured, hold), colors),
              .edits = scene.shaders};
    if (!std::ranges::all_of(figure_.views().views, &View::held)) {
      const bool white = glm::all(glm::greaterThan(frame.scene.background, Vec3(0.998)));
      side.facts.push_back(fmt::format("<img alt=\"{}\" src=\"{}\">\n", escaped(step.title),
                                       dataAddressOf(white ? image : cropped(image), false)));
    }
    if (!answered && step.exercise && step.exercise->kind() != Exercise::Kind::ask && !step.reveal.empty())
      target = sceneOfStep(document_, index, true, pin_);
    side.facts.push_back(controlsOf(step, figure_, hold, colors));
    for (const std::string& name : readoutsOf(step)) {
      const Readout lines = linesOf(name, frame, measured, hold);
      if (!lines.empty()) side.facts.push_back(htmlOf(*findReadout(name), lines, colors));
    }
    // The file that is on show, and the edited ones that draw any view.
    const std::vector<std::string> files = shaderFilesOf(frame);
    if (scene.view.shader >= 0) side.code[files[std::min<std::size_t>(scene.view.shader, files.size() - 1)]];
    for (const View& view : figure_.views().views) {
      for (const std::string& file : shaderFilesOf(*view.frame)) {
        if (scene.shaders.contains(file)) side.code[file];
      }
    }
    for (auto& [file, text] : side.code) {
      text = scene.shaders.contains(file) ? scene.shaders.at(file) : builtinShader(file);
    }
    if (target) {
      target->view = {};
      side.facts.insert(side.facts.begin() + 1,
                        fmt::format("<aside><h3>Target</h3><img alt=\"The target\" src=\"{}\"></aside>\n",
                                    dataAddressOf(cropped(figure_.draw(*target)), false)));
    }
    return side;
  }

  /// Without those that are `known`.
  static std::string factsOf(const Side& side, const std::vector<std::string>& known) {
    std::string html;
    for (const std::string& fact : side.facts) {
      if (std::ranges::count(known, fact) == 0) html += fact;
    }
    return html.empty() ? "" : "<div class=\"facts\">\n" + html + "</div>\n";
  }

  /// Code that an earlier step has listed is only named. `inView` is false for what may stay folded away.
  std::string codeOf(const Side& side, std::size_t index, bool inView) {
    std::string html;
    for (const auto& [file, text] : side.code) {
      const std::string title = escaped(file) + (side.edits.contains(file) ? ", edited" : "");
      if (const auto earlier = listed_.find(text); earlier != listed_.end()) {
        html += fmt::format("<p class=\"faint\">{}: as in step {}.</p>\n", title, earlier->second + 1);
        continue;
      }
      html += fmt::format("<div class=\"code\"><h3>{}</h3>\n<pre>\n{}</pre></div>\n", title, escaped(text));
      if (inView) listed_[text] = index;
    }
    return html;
  }

  const Document& document_;
  const Patch& set_;
  Figure figure_;
  PinCamera pin_;
  std::map<std::string, std::size_t> listed_;  ///< The step that lists each text of a shader.
};

}  // namespace

std::string handoutOf(const Document& document, const Patch& set, AssetStore& assets, FigureOptions options,
                      Answers answers) {
  if (document.steps.empty()) throw BadValue("a handout needs a lesson, and this is a scene without steps");
  options.light = true;
  // A printed picture is about 11 cm wide, where this makes its labels 7 points.
  if (!options.scale) options.scale = std::max(options.size.x / 850.0, 0.5);
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n",
      escaped(document.title.empty() ? "Lesson" : document.title), kStyle);
  Handout handout(document, set, assets, options);
  for (std::size_t i = 0; i < document.steps.size(); ++i) html += handout.sectionOf(i, answers);
  return html;
}

}  // namespace pinhole
