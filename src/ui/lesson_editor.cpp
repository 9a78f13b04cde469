#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "overlay/caption.h"
#include "scene/titles.h"
#include "ui/context.h"
#include "ui/widgets.h"
#include "ui/wrapping_box.h"

// Writing a lesson in the window.

namespace pinhole::ui {

namespace {

using Search = Writing::Search;

constexpr std::size_t kMostFound = 8;

void textRow(const Context& c, const char* label, std::string& text) {
  ImGui::PushID(label);
  textBox("##text", text, {rowLabel(c, label), 0});
  spot(c, label);
  ImGui::PopID();
}

/// What a search can find. What the step changes or puts forward comes first.
std::vector<Offer> offersFor(const Context& c, Search search) {
  const Step& step = *c.step();
  std::vector<Offer> offers = offersOf(c.frame(), c.measured);
  std::erase_if(offers, [&](const Offer& offer) {
    if (search == Search::vary || search == Search::match) {
      const FieldType type = offer.kind == Offer::Kind::control ? fieldOf(offer.name).type : FieldType::group;
      return type != FieldType::numbers && type != FieldType::color &&
             (search == Search::vary || type != FieldType::matrix);
    }
    // A matrix is quoted and held back as a readout's row. Its key is only for typing it in.
    if (offer.kind == Offer::Kind::control)
      return search != Search::pin && fieldOf(offer.name).type == FieldType::matrix;
    return (search == Search::quote || search == Search::ask) && offer.kind == Offer::Kind::readout;
  });
  std::stable_partition(offers.begin(), offers.end(), [&](const Offer& offer) {
    const auto same = [&](const std::string& name) { return findReadout(name) == findReadout(offer.name); };
    if (offer.kind != Offer::Kind::control) return search != Search::pin && std::ranges::any_of(step.readouts, same);
    if (search != Search::pin) return std::ranges::count(step.controls, offer.name) > 0;
    return std::ranges::count(step.set, offer.name, &Assignment::key) > 0;
  });
  return offers;
}

/// Lists the names by their titles, each with a button to take it away and one to move it up.
void nameList(const Context& c, const char* id, std::vector<std::string>& names, bool ordered) {
  ImGui::PushID(id);
  for (int i = 0; i < std::ssize(names); ++i) {
    ImGui::PushID(i);
    const bool removed = button(c, "✕");
    spot(c, "remove " + names[i]);
    if (ordered && names.size() > 1) {
      ImGui::SameLine();
      ImGui::BeginDisabled(i == 0);
      if (button(c, "↑")) std::swap(names[i], names[i - 1]);
      ImGui::EndDisabled();
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    paragraph(titleOfName(names[i], c.frame(), c.measured) + " ");
    ImGui::PopID();
    if (removed) names.erase(names.begin() + i);
  }
  ImGui::PopID();
}

void addOnce(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

void pin(const Context& c, Step& step, const Offer& offer) {
  if (offer.kind != Offer::Kind::control) return addReadout(step, offer.name);
  if (stepHas(c, offer.name)) addOnce(step.controls, offer.name);
}

/// Where the cursor last was in the caption or the answer.
void quote(const Context& c, Step& step, const Offer& offer) {
  if (offer.kind == Offer::Kind::control && !stepHas(c, offer.name)) return;
  TextCursor& cursor = c.state.textCursor;
  std::string& text = cursor.box == "Answer" ? step.answer : step.caption;
  std::size_t place = cursor.box.empty() ? text.size() : std::min(cursor.place, text.size());
  while (place < text.size() && (text[place] & 0xc0) == 0x80) ++place;
  text.insert(place, "{" + offer.name + "}");
  cursor.anchor = cursor.place = place + offer.name.size() + 2;
}

/// The caption and the answer as a student will read them.
void drawPreview(const Context& c) {
  const Step step = c.editor.session().shownStep().value();
  if (step.caption.empty() && step.answer.empty()) return;
  heading(c, "Preview");
  ImGui::BeginGroup();
  drawMarkup(c, captionOf(step.caption, c.frame(), c.measured, holdOf(step)));
  drawMarkup(c, captionOf(step.answer, c.frame(), c.measured), Theme::kBodySize, c.theme.palette().light);
  ImGui::EndGroup();
  spot(c, "Preview");
}

bool showsOtherThanStep(const Context& c) {
  const Session& session = c.editor.session();
  try {
    Scene written = sceneOfStep(session.document, *session.step, session.answered, c.editor.pin);
    if (!session.scene.camera.aspect && showsNumbers(*c.step(), written)) written.camera.aspect.reset();
    written.view.stage = session.scene.view.stage;  // The author goes through the stages to find what to pin.
    return session.scene != written;
  } catch (const BadValue&) {
    return true;
  }
}

void editStep(const Context& c) {
  Session& session = c.editor.session();
  Step& step = session.document.steps[*session.step];
  const Color faint = c.theme.palette().faint;
  ImGui::PushID(static_cast<int>(*session.step));
  textRow(c, "Title", step.title);
  paragraph("Caption: *emphasis*, `code`, $x_1$", faint);
  wrappingBox(c, "Caption", step.caption, 4);
  paragraph("Answer, which makes it a question", faint);
  wrappingBox(c, "Answer", step.answer, 2);
  if (const auto offer = searchButton(c, "Quote a live value…", Search::quote)) quote(c, step, *offer);
  drawPreview(c);

  heading(c, "Controls and readouts");
  if (step.controls.empty() && step.readouts.empty()) paragraph("Choose a stage, and press the pin beside one.", faint);
  nameList(c, "controls", step.controls, true);
  nameList(c, "readouts", step.readouts, true);
  if (const auto offer = searchButton(c, "Pin by name…", Search::pin)) pin(c, step, *offer);

  heading(c, "Held back until the answer");
  if (button(c, "picture", 0, step.hold.picture)) step.hold.picture = !step.hold.picture;
  if (nextButton(c, "all numbers", step.hold.numbers)) step.hold.numbers = !step.hold.numbers;
  nameList(c, "held", step.hold.names, false);
  if (const auto offer = searchButton(c, "Hold back one result…", Search::hold)) {
    if (offer->kind != Offer::Kind::control || stepHas(c, offer->name)) addOnce(step.hold.names, offer->name);
  }
  drawExerciseEditor(c, step);
  ImGui::PopID();
}

void drawCapturing(const Context& c) {
  Editor& editor = c.editor;
  const Session& session = editor.session();
  bool& fixes = c.state.writing.fixesAutos;
  if (!session.attempt.empty()) {  // The scene on screen is that student's, and not the step's.
    if (button(c, "Stop trying it")) c.state.writing.triesExercise = false;
    return;
  }
  if (button(c, "Capture as a new step", 0, true)) c.attempt([&] { editor.captureStep(fixes); });
  if (session.step) {
    if (nextButton(c, session.answered ? "Recapture the answer" : "Recapture"))
      glide(c, [&] { editor.recaptureStep(fixes); });
    tooltip(c, "Make this step show the scene as it is now.");
  }
  checkbox(c, "Fix what is auto", fixes);
  tooltip(c, "A captured step keeps EYE, AT, near, far, the lights and the ground where they are now.");
  if (!session.step) return;
  const std::size_t step = *session.step;
  if (button(c, "Earlier") && step > 0) editor.moveStep(step, step - 1);
  if (nextButton(c, "Later")) editor.moveStep(step, step + 1);
  if (nextButton(c, "Delete")) glide(c, [&] { editor.deleteStep(); });
  if (session.step && showsOtherThanStep(c)) {
    paragraph("The scene is not as this step has it. Capture or recapture it to keep it.", c.theme.palette().light);
  }
}

}  // namespace

std::optional<Offer> searchButton(const Context& c, const char* label, Search search) {
  Writing& writing = c.state.writing;
  if (button(c, label, 0, writing.search == search)) {
    writing.search = writing.search == search ? Search::none : search;
    writing.offers = offersFor(c, search);
    writing.query.clear();
    writing.searchIsNew = true;
  }
  if (writing.search != search) return std::nullopt;
  const float width = rowLabel(c, "Find");
  const bool opening = std::exchange(writing.searchIsNew, false);
  if (opening) ImGui::SetKeyboardFocusHere();
  const bool entered = textBox("##find", writing.query, {width, 0}, false, ImGuiInputTextFlags_EnterReturnsTrue);
  spot(c, "Find");
  // What it finds must show below it. The panel is as long as that only from the next frame on.
  if (ImGui::IsItemActivated() || ImGui::IsItemEdited()) ImGui::SetScrollHereY(0.15F);

  const std::vector<Offer> found = matching(writing.offers, writing.query);
  std::optional<Offer> picked;
  if (entered && !found.empty()) picked = found.front();
  const float top = ImGui::GetCursorPosY();
  for (std::size_t i = 0; i < std::min(found.size(), kMostFound); ++i) {
    if (item(c, static_cast<int>(i), found[i].title, i == 0 && !writing.query.empty())) picked = found[i];
    tooltip(c, found[i].help);
  }
  if (found.empty()) paragraph("Nothing has that name.", c.theme.palette().faint);
  if (found.size() > kMostFound) {
    paragraph(fmt::format("and {} more: type to narrow them down", found.size() - kMostFound), c.theme.palette().faint);
  }
  ImGui::Dummy({1, std::max(top + ImGui::GetFrameHeight() * (kMostFound + 1) - ImGui::GetCursorPosY(), 1.0F)});
  if (picked) writing.search = Search::none;
  return picked;
}

void drawAuthoring(const Context& c) {
  Session& session = c.editor.session();
  if (session.document.studentsCopy) {
    paragraph("This is a students' copy. Edit the lesson that it was exported from.");
    if (button(c, "Close the editor")) showEditor(c, false);
    return;
  }
  if (button(c, "Save")) save(c);
  if (nextButton(c, "Close the editor")) showEditor(c, false);
  textRow(c, "Lesson", session.document.title);
  drawStepList(c);
  drawCapturing(c);
  if (session.step) {
    ImGui::Separator();
    editStep(c);
  }
  ImGui::Spacing();
  ImGui::Separator();
  if (button(c, "Font for other scripts…")) chooseFile(c, Purpose::font);
  if (!session.document.font.empty() && nextButton(c, "No extra font")) session.document.font.clear();
}

void showEditor(const Context& c, bool on) {
  State& state = c.state;
  state.writing.open = on;
  state.page = on ? Page::author : Page::step;
  state.sheetOpen = true;
}

void placeEditor(const Context& c, bool compact) {
  State& state = c.state;
  if (state.page == Page::author) state.writing.open = true;
  if (state.page == Page::author && !compact) state.page = Page::stage;
  state.showsPins =
      state.writing.open && !state.presenting && state.page == Page::stage && c.editor.session().attempt.empty();
}

void drawEditor(const Context& c) {
  if (c.layout.editor.empty()) return;
  beginArea("editor", c.layout.editor, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  drawAuthoring(c);
  ImGui::End();
}

}  // namespace pinhole::ui
