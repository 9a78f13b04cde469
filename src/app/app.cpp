#include "app/app.h"

#include <algorithm>

#include "app/exports.h"
#include "homework/exercise_views.h"
#include "overlay/shader_readouts.h"
#include "pipeline/capture.h"
#include "platform/paths.h"

namespace pinhole {

namespace {

using ui::Purpose;

/// ImGui needs a frame to see an event, one to act on it, and one to size what that has opened.
constexpr int kFramesPerEvent = 3;
constexpr double kPauseSeconds = 0.25;

/// Clearing costs a software renderer far less than blending each window's background.
void clearAround(const Rect& kept, glm::ivec2 size, const Color& color) {
  const int below = size.y - kept.y - kept.height;
  const int right = kept.x + kept.width;
  glClearColor(color.x, color.y, color.z, color.w);
  glEnable(GL_SCISSOR_TEST);
  for (const Rect& rect : {Rect{0, 0, size.x, below}, Rect{0, size.y - kept.y, size.x, kept.y},
                           Rect{0, below, kept.x, kept.height}, Rect{right, below, size.x - right, kept.height}}) {
    if (rect.empty()) continue;
    glScissor(rect.x, rect.y, rect.width, rect.height);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace

App::App(Platform& platform, const ui::Screen& screen)
    : platform_(platform),
      screen_(screen),
      workspace_(platform),
      ui_(workspace_.editor, *this, workspace_.preferences, workspace_.status),
      imguiRenderer_(ui_.theme()),
      lods_(platform.lodJobs()),
      tutor_(workspace_.editor,
             {platform.storage(), platform.stateFolder().empty() ? "" : platform.stateFolder() + "/homework"}) {
  ui::compat::setClipboard(this);
  serveSaver();
  workspace_.framingOf = [this](const Session& session) { return framingOf(session); };
  workspace_.editor.pin = [this](Scene& scene) { pinFor(workspace_.assets, framing())(scene); };
  workspace_.editor.aspectOnScreen = [this] {
    return cameraAspectOf(workspace_.editor.scene(), framing().area, framing().gap);
  };
  workspace_.editor.fixedAutos = [this](const Scene& scene) {
    try {
      return fixedAutosOf(*makeViews(scene, workspace_.assets, framing().area, framing().gap).frame);
    } catch (const BadValue&) {  // A step may be about values that define no camera.
      return Patch();
    }
  };
}

Framing App::framing() const {
  return {ui_.layout().views, static_cast<int>(ui_.scale() * 4)};
}

/// An estimate: the fonts that settle the real heights are made only in the session's first frame.
Framing App::framingOf(const Session& session) {
  if (session.scene.view.layout == Layout::model && !session.step) return {{0, 0, screen_.size.x, screen_.size.y}};
  const double scale = ui_.themeFor(screen_).scale;
  const ui::LayoutRequest request{.rowHeight = static_cast<int>(23 * scale)};
  return {ui::arrange({0, 0, screen_.size.x, screen_.size.y}, scale, request).views, static_cast<int>(4 * scale)};
}

void App::setScreen(const ui::Screen& screen) {
  if (std::exchange(screen_, screen) != screen) framesOwed_ = kFramesPerEvent;
}

void App::handle(const ui::Event& event) {
  ui_.push(event);
}

void App::choose(Purpose purpose, const std::vector<std::string>& files) {
  framesOwed_ = kFramesPerEvent;
  if (files.empty()) return;
  if (purpose != Purpose::open) {
    use(purpose, files);
    return;
  }
  // A model often comes with its materials and textures; an image alone is meant for the picked object.
  std::vector<std::string> opened;
  std::ranges::copy_if(files, std::back_inserter(opened), [&](const std::string& f) { return suits(purpose, f); });
  opened = likeliestModels(std::move(opened));
  if (opened.empty() && isImageName(files.front())) {
    workspace_.loader.attach(Source::Kind::texture, {files.front()});
  } else {
    ui::openFiles(ui_.context(views_), opened.empty() ? files : opened);
  }
}

void App::requestQuit() {
  framesOwed_ = kFramesPerEvent;
  ui::unlessUnsaved(ui_.context(views_), [this] { quit(); });
}

bool App::back() {
  framesOwed_ = kFramesPerEvent;
  return ui::closeUppermost(ui_.context(views_));
}

void App::dropGraphics() {
  imguiRenderer_.drop();
  renderer_.reset();
  thumbnails_.reset();
  painter_.drop();
  textures_.clear();
  gl::takeError();  // Under a new context the old names mean nothing.
  redraw();
}

bool App::pick(Purpose purpose, const std::string& suggestedName) {
  return platform_.pick(purpose, suggestedName);
}

void App::use(Purpose purpose, const std::vector<std::string>& files) {
  switch (purpose) {
    case Purpose::open: workspace_.loader.open({files}, {}); break;
    case Purpose::addModel: workspace_.loader.attach(Source::Kind::model, files); break;
    case Purpose::texture:
      workspace_.loader.attach(Source::Kind::texture, files, std::exchange(ui_.state().file.imageKey, {}));
      break;
    case Purpose::font: workspace_.loader.attach(Source::Kind::font, files); break;
    default: workspace_.saver.request(purpose, files.front()); saving_ = true;
  }
  framesOwed_ = kFramesPerEvent;
}

bool App::changedOnDisk() {
  return !platform_.savesPacked() && pinhole::changedOnDisk(platform_.storage(), workspace_.editor.session());
}

void App::quit() {
  workspace_.close();
  platform_.quit();
}

void App::fit() {
  workspace_.editor.look(
      [&](Scene& scene) { fitCamera(scene, workspace_.assets, cameraAspectOf(scene, framing().area, framing().gap)); });
}

std::string App::commandLine() {
  try {
    return commandLineOf(workspace_.editor.session(), !workspace_.editor.unsaved());
  } catch (const std::runtime_error& error) {
    workspace_.say(error.what(), true);
    return platform_.clipboard();
  }
}

const std::vector<ui::LessonEntry>& App::lessons() {
  if (lessons_.empty()) {
    for (const std::string& name : lessonNames()) lessons_.push_back({name, builtinLesson(name).title});
  }
  return lessons_;
}

unsigned App::thumbnail(std::size_t step, glm::ivec2 size) {
  if (!thumbnails_) thumbnails_.emplace();
  return thumbnails_->textureOf(step, size);
}

std::vector<ui::ShaderFile> App::shaderFiles(const Frame& frame) {
  std::vector<ui::ShaderFile> files;
  for (const std::string& name : shaderFilesOf(frame)) files.push_back({name, std::string(builtinShader(name))});
  return files;
}

bool App::suits(Purpose purpose, std::string_view name) {
  if (purpose == Purpose::font) return isFontName(name);
  if (purpose == Purpose::texture) return isImageName(name);
  // A format that is refused is listed too, since choosing it tells how to convert it.
  return isModelName(name) || refusalOf(name) || (purpose == Purpose::open && isDocumentName(name));
}

bool App::update(double now) {
  if (workspace_.update(now) || opening_ != workspace_.editor.session().opening) {
    if (renderer_) renderer_->invalidate();
    framesOwed_ = kFramesPerEvent;
  }
  updateTitle();
  const bool loading = !workspace_.status.loading.empty();
  if (prepares_) lods_.update(loading ? ViewList() : views_);
  const bool progressing = loading && now - lastFrame_ > 0.09;
  const bool resting = reducedQuality() && !drafting() && (now >= restAt_ || !ui_.moving());
  return framesOwed_ > 0 || progressing || resting || ui_.wantsFrame() || workspace_.saver.due() ||
         (saving_ && !workspace_.saver.busy());
}

std::optional<double> App::nextUpdate() const {
  const std::optional<double> next = workspace_.nextUpdate();
  return reducedQuality() && !drafting() ? std::min(next.value_or(restAt_), restAt_) : next;
}

bool App::drafting() const {
  return prepares_ && renderer_ && renderer_->onSoftware() && lods_.awaitsLarge(views_);
}

void App::updateTitle() {
  const std::string name = titleOf(workspace_.editor.session());
  const std::string title =
      (workspace_.editor.unsaved() ? "• " : "") + (name.empty() ? "Pinhole" : name + " – Pinhole");
  if (std::exchange(title_, title) != title) platform_.setTitle(title);
}

std::string App::tryViews(const Scene& scene) {
  try {
    views_ = makeViews(scene, workspace_.assets, framing().area, framing().gap, &views_);
    addExerciseViews(views_, tutor_, workspace_.assets, framing().area, framing().gap);
    withhold(views_, workspace_.editor.session().hold());
    lastGood_ = scene;
    return {};
  } catch (const BadValue& error) {
    return error.what();
  }
}

void App::resolveViews() {
  const Scene& scene = workspace_.editor.scene();
  const auto attempt = [&](const Scene& wanted) {
    return workspace_.surfaces.attempt(wanted, [this](const Scene& next) { return tryViews(next); });
  };
  SurfaceJobs::Outcome outcome = attempt(ui_.shown());
  if (!outcome.problem.empty() && ui_.state().motion.tweening())
    outcome = attempt(scene);  // The way may be degenerate.
  workspace_.status.problem = outcome.problem;
  if (workspace_.surfaces.wantsFrame()) redraw();
  if (outcome.problem.empty() && !outcome.lacksSurfaces) return;
  if (lastGood_ && tryViews(Scene(*lastGood_)).empty()) return;
  Scene plainly = scene;  // It was opened like this, so there has been no good picture yet.
  plainly.camera = {};
  plainly.compare = {};
  if (outcome.lacksSurfaces) plainly.objects.clear();
  if (!tryViews(plainly).empty()) tryViews({});
}

void App::frame(double now, GLuint framebuffer) {
  lastFrame_ = now;
  framesOwed_ = ui_.wantsFrame() ? kFramesPerEvent - 1 : std::max(framesOwed_ - 1, 0);
  const bool paused = now >= restAt_ && !ui_.wantsFrame();
  if (!renderer_) renderer_.emplace().gpu().selector.lods = &lods_;
  Renderer& renderer = *renderer_;
  renderer.setBudget(budget_);
  Editor& editor = workspace_.editor;

  ui::ThemeSettings theme = ui_.themeFor(screen_);
  theme.fonts = workspace_.assets.fonts(editor.session().document.font, theme.text);
  imguiRenderer_.prepare(theme);
  ui_.begin(screen_, now, views_);
  workspace_.assets.setPacked(editor.session().document.files);
  if (std::exchange(opening_, editor.session().opening) != editor.session().opening) {
    lastGood_.reset();
    workspace_.surfaces.forget();
    thumbnails_.reset();
    ui_.startOver();
  }
  followExercise();
  // While typed keys are waiting the views stay as they are, so that the text keeps up however slow they are to draw.
  if (views_.views.empty() || !ui_.typing() || !ui_.pending()) {
    // An edit that does not compile leaves the last good one drawing, but only within its own step.
    const std::tuple place(editor.session().opening, editor.session().step, editor.session().answered);
    const bool left = std::exchange(shadersPlace_, place) != place && renderer.gpu().programs.edit({});
    if (renderer.gpu().programs.edit(editor.scene().shaders) || left) renderer.invalidate();
    resolveViews();
    workspace_.loader.fetchMissing();
  }
  if (auto notices = textureNoticesOf(*views_.frame); notices != textureNotices_) {
    textureNotices_ = std::move(notices);
    for (const std::string& notice : textureNotices_) workspace_.say(notice, false);
  }

  const ViewStyle look{.scale = ui_.scale(),
                       .light = workspace_.preferences.light,
                       .timed = ui_.timesDrawing(),
                       .hold = workspace_.editor.session().hold()};
  renderer.alwaysReadVariables(usesShaderVariables(editor.session().document));
  renderer.draw(views_, look, ui_.moving() && !paused, drafting());
  if (renderer.drew()) restAt_ = now + kPauseSeconds;
  workspace_.status.shaderError = renderer.shaderError();
  std::vector<Overlay> overlays = renderer.overlays(views_, look);
  const Session before = editor.session();
  ui_.finish(views_, overlays, renderer.measurements(), look);
  if (editor.session() != before) framesOwed_ = std::max(framesOwed_, kFramesPerEvent - 1);
  workspace_.guarded([&] { tutor_.keep(!ui_.state().drag && !ui_.state().walking); });

  // A picture that does not fill its view has no bars, but more of its background.
  const bool picture = views_.views.back().kind == ViewKind::camera;
  renderer.present(views_, overlays, framebuffer, screen_.size,
                   picture ? Color(views_.frame->background, 1) : ui_.theme().page());
  clearAround(ui_.layout().views, screen_.size, ui_.theme().page());
  if (const auto magnifier = ui_.magnifier()) {
    const glm::ivec2 pixel = views_.views[magnifier->view].frame->probedPixel();
    renderer.magnify(magnifier->view, pixel, magnifier->rect, framebuffer, screen_.size);
  }
  gl::ImGuiBackend::draw(framebuffer);
  std::erase_if(textures_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : textures_) entry.second.used = false;
  if (ui_.state().dialog != ui::Dialog::overview) thumbnails_.reset();
  if (thumbnails_ && thumbnails_->pending()) {
    thumbnails_->drawSome(editor.session().document, workspace_.assets, workspace_.preferences.light);
    redraw();
  }
  // A figure has an ImGui context of its own, which cannot run within this one's frame.
  workspace_.saver.proceed(views_.frame->scene, ui_.state().exporting);
  if (saving_ && !workspace_.saver.busy()) {
    saving_ = false;
    if (editor.unsaved()) ui_.state().afterSaving = nullptr;
    framesOwed_ = kFramesPerEvent;
  }
}

}  // namespace pinhole
