#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "glsl/shader_source.h"
#include "glsl/syntax.h"
#include "overlay/shader_readouts.h"
#include "pipeline/techniques.h"
#include "ui/compat.h"
#include "ui/context.h"
#include "ui/shader_code.h"
#include "ui/shader_inputs.h"
#include "ui/widgets.h"

namespace pinhole::ui {

namespace {

using glsl::ShaderTrace;
using glsl::Stage;
using glsl::VariableValue;
using Tab = ShaderPaneState::Tab;

/// Of one variable on one line. The others are reached pass by pass.
constexpr int kMostValuesBeside = 4;
constexpr int kMostValuesInDetail = 64;

class ShaderPane {
 public:
  explicit ShaderPane(const Context& c)
      : c_(c),
        state_(c.state.shaderPane),
        palette_(c.theme.palette()),
        files_(c.host.shaderFiles(c.frame())),
        file_(files_[std::clamp(c.scene().view.shader, 0, static_cast<int>(files_.size()) - 1)]),
        hold_(c.editor.session().hold()) {
    stage_ = &file_ == &files_[0] ? Stage::vertex : &file_ == &files_[1] ? Stage::fragment : stageOfInclude();
    trace_ = traceOf(stage_, c.measured);
    // The values of the last good shader would stand beside the wrong lines.
    if (trace_ != nullptr && !c.status.shaderError.empty() && !trace_->stopped) trace_ = nullptr;
    if (hold_.picture || hold_.numbers) trace_ = nullptr;
    const bool reads = c.layout.compact && c.screen.touch && c.editor.session().openExercise() == nullptr;
    tab_ = state_.tab.value_or(trace_ != nullptr || reads ? Tab::values : Tab::edit);
  }

  void draw() {
    drawHeader();
    // The footer is as high as it was in the last frame; under the text box never less than an error takes.
    const float room = ImGui::GetContentRegionAvail().y;
    const ImGuiID footer = ImGui::GetID("footer height");
    const float least =
        tab_ == Tab::edit && isEdited(file_) && !c_.layout.compact ? 3 * ImGui::GetTextLineHeightWithSpacing() : 0;
    const float wanted = std::max(ImGui::GetStateStorage()->GetFloat(footer), least) + ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("text", {0, tab_ == Tab::inputs ? 0 : std::max(room - std::min(wanted, 0.45F * room), 1.0F)});
    ImGui::PushID(file_.name.c_str());
    drawTab();
    ImGui::PopID();
    ImGui::EndChild();
    if (tab_ == Tab::inputs) return;
    ImGui::BeginChild("footer");
    if (c_.screen.touch && tab_ == Tab::values && trace_ != nullptr) drawChooser();
    drawChosen();
    drawNews();
    const float used = ImGui::GetCursorPosY();
    ImGui::EndChild();
    ImGui::GetStateStorage()->SetFloat(footer, used);
  }

 private:
  bool isEdited(const ShaderFile& file) const { return c_.scene().shaders.contains(file.name); }

  bool isExercise() const {
    const Exercise* exercise = c_.editor.session().openExercise();
    return exercise != nullptr && exercise->kind() == Exercise::Kind::shader;
  }

  /// The stage that has run it, or else the one that usually does.
  Stage stageOfInclude() const {
    for (const Stage stage : {Stage::fragment, Stage::vertex}) {
      const ShaderTrace* trace = traceOf(stage, c_.measured);
      const auto isHere = [&](const VariableValue& value) { return value.place.file == file_.name; };
      if (trace != nullptr && std::ranges::any_of(trace->values, isHere)) return stage;
    }
    const ShaderSource vertex = shaderSource(files_[0].name, {.techniques = techniquesOf(c_.frame())}, {}, true);
    return std::ranges::count(vertex.files, file_.name) > 0 ? Stage::vertex : Stage::fragment;
  }

  std::string key() const { return std::string(kShaderPrefix) + file_.name; }
  void show(int index) const {
    c_.edit([&](Scene& scene) { scene.view.shader = index; });
  }

  void goTo(const glsl::Place& place) const {
    const auto file = std::ranges::find(files_, place.file, &ShaderFile::name);
    if (file == files_.end()) return;
    show(static_cast<int>(file - files_.begin()));
    state_.scrollTo = place.line;
  }

  int passes() const {
    int most = 0;
    for (std::size_t i = 0; trace_ != nullptr && i < trace_->values.size(); ++i) {
      if (trace_->values[i].place.file == file_.name) most = std::max(most, trace_->values[i].pass);
    }
    return most;
  }

  void drawHeader() {
    const auto titleOf = [&](const ShaderFile& file) {
      return isEdited(file) && !c_.layout.compact ? file.name + ", edited" : file.name;
    };
    const float width =
        std::min(ImGui::CalcTextSize(titleOf(file_).c_str()).x + c_.px(34), ImGui::GetContentRegionAvail().x);
    if (beginCombo(c_, "view.shader", titleOf(file_), width)) {
      for (int i = 0; i < std::ssize(files_); ++i) {
        if (item(c_, i, titleOf(files_[i]), &files_[i] == &file_)) show(i);
      }
      ImGui::EndCombo();
    }
    for (const auto& [tab, label] : {std::pair(Tab::values, "Values"), {Tab::edit, "Code"}, {Tab::inputs, "Inputs"}}) {
      if (nextButton(c_, label, tab == tab_)) state_.tab = tab;
    }
    if (!isExercise() && nextButton(c_, c_.layout.compact ? "✕" : "Close")) show(-1);
    const bool restores = isEdited(file_) && !isExercise();  // The original may be the answer.
    if (restores && tab_ == Tab::edit && nextButton(c_, "Restore the original")) c_.set(key(), Value());
    const int most = passes();
    if (state_.pass > most) state_.pass = 0;
    if (most < 2 || tab_ != Tab::values) return;
    const std::string label = state_.pass == 0 ? "every pass" : fmt::format("pass {}", state_.pass);
    sameLineIfRoom(c_.px(130) + 3 * ImGui::GetFrameHeight());
    if (button(c_, "◀")) state_.pass = (state_.pass + most) % (most + 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(c_.px(110));
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, im(faded(palette_.good, 0.3)));
    ImGui::SliderInt("##pass", &state_.pass, 0, most, label.c_str(), ImGuiSliderFlags_NoInput);
    ImGui::PopStyleColor();
    ImGui::SameLine();
    if (button(c_, "▶")) state_.pass = (state_.pass + 1) % (most + 1);
  }

  void drawTab() {
    if (tab_ == Tab::inputs) {
      paragraph(c_.status.shaderError, palette_.wrong);
      if (const auto slot = drawShaderInputs(c_)) chooseFile(c_, Purpose::texture, *slot);
      return;
    }
    CodeView view{.scrollTo = std::exchange(state_.scrollTo, 0)};
    markErrors(view);
    if (trace_ != nullptr) markValues(view);
    std::string text = isEdited(file_) ? c_.scene().shaders.at(file_.name) : file_.original;
    if (tab_ == Tab::values) {
      if (const auto clicked = listCode(c_, text, view)) {
        const bool again = state_.chosen && state_.chosen->text() == clicked->text();
        state_.chosen = again ? std::nullopt : clicked;
      }
      const bool onText = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && !ImGui::IsAnyItemHovered();
      if (onText && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) state_.tab = Tab::edit;
    } else if (editCode(c_, text, view)) {
      state_.tab = Tab::edit;
      c_.set(key(), text == file_.original ? Value() : Value(text));
    }
  }

  /// Each line of the error is `file:line: cause`.
  void markErrors(CodeView& view) const {
    for (std::string_view error : split(c_.status.shaderError, "\n")) {
      if (!error.starts_with(file_.name + ':')) continue;
      error.remove_prefix(file_.name.size() + 1);
      int line = 0;
      std::from_chars(error.data(), error.data() + error.size(), line);
      LineMarks& marks = view.marks[line];
      if (!std::exchange(marks.wrong, true))
        marks.remarks.push_back({std::string(trimmed(error.substr(error.find(':') + 1))), palette_.wrong});
    }
  }

  std::string textOf(const VariableValue& value, bool exact) const {
    return hold_.coversQuantity(glsl::VariableName{stage_, value.name}.text()) ? "?" : value.text(exact);
  }

  void markValues(CodeView& view) const {
    const VariableValue* firstNan = trace_->firstNan();
    std::map<std::pair<int, std::string_view>, std::pair<int, int>> counts;  // In all, and so far.
    std::vector<const VariableValue*> shown;
    for (const VariableValue& value : trace_->values) {
      if (value.place.file != file_.name || (state_.pass != 0 && value.pass != 0 && value.pass != state_.pass))
        continue;
      shown.push_back(&value);
      ++counts[{value.place.line, value.name}].first;
    }
    for (const VariableValue* value : shown) {
      auto& [all, seen] = counts[{value->place.line, value->name}];
      const glsl::VariableName name{stage_, value->name, value->place.line};
      Remark remark{.color = value->hasNan() ? palette_.wrong : palette_.axes[1],
                    .variable = c_.screen.touch ? std::nullopt : std::optional(name),
                    .chosen = state_.chosen && state_.chosen->text() == name.text()};
      if (++seen < kMostValuesBeside || seen == all || value == firstNan) {
        remark.text = fmt::format("{}{}{} {}{}", all > 1 && value->pass > 0 ? fmt::format("{}: ", value->pass) : "",
                                  value->name, value->role == VariableValue::Role::result ? "s" : " =",
                                  textOf(*value, false), value == firstNan ? " ← first NaN" : "");
      } else if (seen == kMostValuesBeside) {
        remark.text = "…";
      }
      if (!remark.text.empty()) view.marks[value->place.line].remarks.push_back(std::move(remark));
    }
    for (const glsl::Place& place : trace_->idleLines) {
      if (place.file == file_.name) view.marks[place.line].dim = true;
    }
    for (const auto& [place, text] : trace_->notes) {
      if (place.file == file_.name && !view.marks[place.line].wrong)
        view.marks[place.line].remarks.push_back({text, palette_.light});
    }
  }

  const VariableValue* chosenValue() const {
    const bool applies = tab_ == Tab::values && trace_ != nullptr && state_.chosen && state_.chosen->stage == stage_;
    return applies ? state_.chosen->in(*trace_) : nullptr;
  }

  /// The values beside the lines are too small for a finger.
  void drawChooser() const {
    const VariableValue* chosen = chosenValue();
    const auto titleOf = [](const VariableValue& value) {
      return fmt::format("{}, line {}", value.name, value.place.line);
    };
    if (!beginCombo(c_, "variable", chosen != nullptr ? titleOf(*chosen) : "Choose a variable",
                    ImGui::GetContentRegionAvail().x))
      return;
    if (item(c_, 0, "None", chosen == nullptr)) state_.chosen.reset();
    std::set<std::string> listed;
    for (const VariableValue& value : trace_->values) {
      if (value.place.file != file_.name || !listed.insert(titleOf(value)).second) continue;
      if (item(c_, static_cast<int>(listed.size()), titleOf(value)))
        state_.chosen = {stage_, value.name, value.place.line};
    }
    ImGui::EndCombo();
  }

  /// The chosen variable with all its digits, and the ways to show it.
  void drawChosen() const {
    const VariableValue* last = chosenValue();
    const Show shown = c_.scene().show;
    const glsl::Shape shape = last != nullptr ? glsl::shapeOf(last->type) : glsl::Shape();
    const std::string name = last != nullptr ? state_.chosen->text() : "";
    const bool plain = shape.base != 0 && shape.columns == 1;
    if (plain && button(c_, "As a picture", 0, shown.variable == name)) {
      c_.edit([&](Scene& scene) {
        scene.show.variable = shown.variable == name ? "" : name;
        scene.view.picture = Picture::color;
        const double largest = std::max(
            1.0, std::ceil(std::abs(std::ranges::max(last->numbers, {}, [](double n) { return std::abs(n); })) - 1e-3));
        const bool isSigned =
            std::ranges::min(last->numbers) < 0 ||
            (shape.rows == 3 &&
             std::abs(glm::length(Vec3(last->numbers[0], last->numbers[1], last->numbers[2])) - 1) < 0.02);
        scene.show.variableRange = Vec2(isSigned ? -1 : 0, 1) * (largest < 1e9 ? largest : 1);
      });
    }
    if (plain && shape.rows >= 3 && nextButton(c_, "As an arrow", shown.arrow == name)) {
      c_.edit([&](Scene& scene) {
        scene.show.arrow = shown.arrow == name ? "" : name;
        if (scene.view.layout == Layout::camera) scene.view.layout = Layout::split;
      });
    }
    if (!shown.variable.empty() && shown.variable != name && button(c_, "Back to the colours"))
      c_.set("show.variable", std::string());
    if (!shown.arrow.empty() && shown.arrow != name && button(c_, "Hide the arrow"))
      c_.set("show.arrow", std::string());
    if (last == nullptr) return;
    if (shown.variable == name) field(c_, "show.variable_range");
    if (shown.arrow == name) field(c_, "show.arrow_space");
    compat::pushFont(c_.theme.mono);
    int count = 0;
    for (const VariableValue& value : trace_->values) {
      if (value.name != last->name || value.place != last->place ||
          (state_.pass != 0 && value.pass != 0 && value.pass != state_.pass))
        continue;
      if (++count > kMostValuesInDetail) break;
      paragraph(fmt::format("{}{} {} = {}", value.pass > 0 ? fmt::format("pass {}: ", value.pass) : "", value.type,
                            value.name, textOf(value, true)));
    }
    ImGui::PopFont();
  }

  /// A sentence, with a way to its line if that is in another file or may be out of view.
  void tell(const std::string& text, const glsl::Place& place, const Color& color) const {
    ImGui::PushID(place.line);
    if (button(c_, fmt::format("Line {}", place.line))) goTo(place);
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    paragraph(fmt::format("{} ({})", text, place.file), color);
  }

  void drawNews() const {
    if (!c_.status.shaderError.empty()) return paragraph(c_.status.shaderError, palette_.wrong);
    for (const std::string& notice : shaderNoticesOf(c_.frame(), c_.measured))
      paragraph(notice + " (see Inputs).", palette_.wrong);
    if (trace_ != nullptr) {
      if (const VariableValue* nan = trace_->firstNan())
        tell(nan->name + " is the first NaN", nan->place, palette_.wrong);
      if (trace_->discard) tell("This fragment is discarded", *trace_->discard, palette_.light);
      if (trace_->truncated)
        paragraph("There are so many values that later ones in loops and functions are left out.", palette_.light);
    }
    if (chosenValue() != nullptr || (isExercise() && c_.layout.compact)) return;
    const bool vertex = stage_ == Stage::vertex;
    std::string text = tab_ == Tab::edit && isEdited(file_) ? "Your edit is drawing the camera's picture. " : "";
    if (hold_.picture || hold_.numbers) {
      text += "The values come with the answer.";
    } else if (trace_ == nullptr) {
      text += vertex ? "Click the model to see the values at one of its vertices."
                     : "Click the model in the camera's picture to see the values at that pixel.";
    } else {
      const glm::ivec2 pixel = c_.frame().probedPixel();
      text += vertex ? fmt::format("The GPU's values at vertex {}.", c_.scene().pick.vertex)
                     : fmt::format("The GPU's values at pixel {}, {}.", pixel.x, pixel.y);
      if (tab_ == Tab::values && !c_.screen.touch) text += " Click one for more.";
    }
    paragraph(text, palette_.faint);
  }

  const Context& c_;
  ShaderPaneState& state_;
  const Palette& palette_;
  const std::vector<ShaderFile> files_;
  const ShaderFile& file_;
  const Hold hold_;
  Stage stage_;
  const ShaderTrace* trace_;
  Tab tab_;
};

}  // namespace

void drawShaderPane(const Context& c) {
  if (c.layout.code.empty()) return;
  beginArea("shader", c.layout.code, ImGuiWindowFlags_NoScrollbar);
  ShaderPane(c).draw();
  ImGui::End();
}

}  // namespace pinhole::ui
