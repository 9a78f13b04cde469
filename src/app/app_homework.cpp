#include <algorithm>

#include "app/app.h"
#include "homework/shader_trials.h"
#include "homework/students_copy.h"

// The application's side of exercises: who is at the screen, their pictures, and what the saver needs of them.

namespace pinhole {

void App::followExercise() {
  const ui::Writing& writing = ui_.state().writing;
  const Session& session = workspace_.editor.session();
  Sitter sitter{.student = workspace_.preferences.student};
  if ((writing.open || asWritten_) && !session.document.studentsCopy) {
    sitter = writing.triesExercise ? Sitter{Sitter::Role::trial, writing.trialStudent} : Sitter{Sitter::Role::author};
  }
  const bool entering = session.attempt.empty();
  workspace_.guarded([&] {
    // A glide from an open exercise's scene would show its numbers with nothing held back.
    if (tutor_.follow(sitter, {workspace_.assets, painter_}, workspace_.assets.all().size()))
      ui_.state().motion.endTween();
  });
  const Problem* problem = tutor_.problem();
  if (problem == nullptr) painter_.drop();
  if (!entering || problem == nullptr) return;
  ui_.state().exercise.oneBox = false;
  if (problem->exercise.kind() != Exercise::Kind::shader) return;
  // The work is in the functions, which a small pane would leave out of sight below the declarations.
  const std::string text = shaderTextOf(problem->exercise, session.scene);
  const auto line = 1 + std::ranges::count(text.substr(0, text.find('{')), '\n');
  ui_.state().shaderPane = {.tab = ui::ShaderPaneState::Tab::edit, .scrollTo = static_cast<int>(line)};
}

void App::serveSaver() {
  workspace_.saver.handIn = [this] { return tutor_.handIn(); };
  workspace_.saver.studentsCopyOf = [this](const Document& document) {
    return studentsCopyOf(document, {workspace_.assets, painter_});
  };
}

const std::vector<ui::LessonEntry>& App::sheets() {
  if (sheets_.empty()) {
    for (const std::string& name : sheetNames()) sheets_.push_back({name, builtinLesson(name).title});
  }
  return sheets_;
}

unsigned App::texture(const std::shared_ptr<const Image>& image) {
  const auto [entry, fresh] = textures_.try_emplace(image);
  auto& [texture, used] = entry->second;
  used = true;
  if (fresh) {
    gl::bindTexture(texture, GL_LINEAR, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->rgba.data());
  }
  return texture.name();
}

}  // namespace pinhole
