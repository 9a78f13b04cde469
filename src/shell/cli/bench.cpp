#include <algorithm>
#include <chrono>
#include <ctime>

#include "app/app.h"
#include "pipeline/navigation.h"
#include "shell/cli/cli_session.h"
#include "shell/cli/json_out.h"
#include "shell/native/native.h"

namespace pinhole::cli {

namespace {

using Type = ui::Event::Type;

constexpr int kWarmUpFrames = 3;  // Shaders are compiled, meshes sent and the budget tried in these.

class Stopwatch {
 public:
  double milliseconds() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Times whole frames, finished on the GPU. `cpu` is the median of the time that all the process's threads took.
Json timesOf(int frames, const std::function<void(int)>& frame) {
  std::vector<double> times;
  std::vector<double> cpu;
  for (int i = 0; i < kWarmUpFrames + frames; ++i) {
    const std::clock_t before = std::clock();
    const Stopwatch watch;
    frame(i);
    gl::finish();
    if (i < kWarmUpFrames) continue;
    times.push_back(watch.milliseconds());
    cpu.push_back(1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
  }
  std::ranges::sort(times);
  std::ranges::sort(cpu);
  return {{"median", times[times.size() / 2]}, {"p95", times[times.size() * 95 / 100]}, {"cpu", cpu[cpu.size() / 2]}};
}

Json openingOf(const Frame& frame, double firstFrame) {
  std::size_t triangles = 0;
  for (const Instance& instance : frame.instances) triangles += instance.mesh().triangleCount();
  const auto list = [](const Vec3& v) { return Json::array({v.x, v.y, v.z}); };
  const ResolvedCamera& camera = frame.camera;
  return {{"renderer", gl::rendererName()},
          {"triangles", triangles},
          {"two_sided", std::ranges::any_of(frame.instances, &Instance::twoSided)},
          {"camera",
           {{"eye", list(camera.eye)},
            {"at", list(camera.at)},
            {"up", list(camera.up)},
            {"fovy", frame.scene.camera.fovy}}},
          {"first_frame_ms", firstFrame}};
}

/// The application with no window, and a hand on the mouse.
class Operator {
 public:
  explicit Operator(const SceneOptions& options)
      : app_(platform_, {options.size, options.scale.value_or(1)}), target_({options.size}) {
    Workspace& workspace = app_.workspace();
    workspace.preferences.tourOffered = true;
    workspace.loader.start({options.files}, options.start, options.shaderFolder);
    do {
      workspace.settle();
      frame();
    } while (workspace.jobs.current() != nullptr || app_.awaitsSurfaces());
    for (const ui::Message& message : workspace.status.messages) {
      if (message.error) throw std::runtime_error(message.text);
    }
    if (!workspace.status.problem.empty()) throw std::runtime_error(workspace.status.problem);
  }

  App& app() { return app_; }

  void frame() {
    now_ += 1.0 / 30;
    app_.update(now_);
    app_.frame(now_, target_.framebuffer());
    gl::finish();
  }

  /// Drags in even steps, one to a frame, and then puts the scene back.
  Json drag(const Vec2& from, const Vec2& to, int frames) {
    const Scene before = app_.workspace().editor.scene();
    now_ += 1;  // So as not to make a double click.
    for (const ui::Event& event : {ui::Event{Type::pointerMove, from}, ui::Event{Type::pointerDown}}) {
      app_.handle(event);
      frame();
    }
    Json times = timesOf(frames, [&](int i) {
      app_.handle({Type::pointerMove, glm::mix(from, to, (i + 1.0) / (frames + kWarmUpFrames))});
      frame();
    });
    times["hurried"] = app_.reducedQuality();
    app_.handle({Type::pointerUp});
    app_.workspace().editor.session().scene = before;
    frame();
    return times;
  }

 private:
  ThreadedPlatform platform_{diskStorage()};
  App app_;
  gl::Target target_;
  double now_ = 0;
};

}  // namespace

void bench(const SceneOptions& scene, int frames) {
  const Stopwatch sinceStart;
  CliSession cli(scene);
  LodCache lods;
  Renderer renderer;
  renderer.gpu().selector.lods = &lods;
  renderer.gpu().programs.edit(cli.session.scene.shaders);
  if (const std::string& error = renderer.gpu().programs.error(); !error.empty()) throw std::runtime_error(error);
  const gl::Target target({scene.size});
  const Framing framing = cli.format.framing();
  ViewList views;
  const auto draw = [&](bool moving) {
    views = makeViews(cli.session.scene, cli.assets, framing.area, framing.gap);
    renderer.draw(views, {}, moving);
    renderer.present(views, renderer.overlays(views, {}), target.framebuffer(), scene.size, {});
  };
  draw(false);
  gl::finish();
  Json report = openingOf(*views.frame, sinceStart.milliseconds());
  const Stopwatch preparing;
  lods.finish(views);
  report["prepare_ms"] = preparing.milliseconds();

  for (const bool moving : {false, true}) {
    if (moving) renderer.setBudget(Renderer::kUsualBudget);
    Traffic& traffic = renderer.gpu().traffic;
    Json times = timesOf(frames, [&](int i) {
      if (i == kWarmUpFrames) traffic = {};
      const View& view = views.views.back();
      orbit(cli.session.scene, view, {1.8 * std::min(view.rect.width, view.rect.height) / std::max(frames, 7), 0});
      draw(moving);
    });
    times["draws"] = traffic.draws / frames;
    times["triangles_sent"] = traffic.triangles / frames;
    report[moving ? "moving_ms" : "exact_ms"] = times;
  }
  print(report);
}

void benchWithUi(const SceneOptions& scene, int frames) {
  const Stopwatch sinceStart;
  const Headless context(scene.core);
  Operator user(scene);
  App& app = user.app();
  Json report = openingOf(*app.views().frame, sinceStart.milliseconds());
  const Stopwatch preparing;
  app.finishPreparing();
  report["prepare_ms"] = preparing.milliseconds();
  report["still_ms"] = timesOf(frames, [&](int) { user.frame(); });

  const std::vector<View> views = app.views().views;
  for (const ViewKind kind : {ViewKind::camera, ViewKind::observer}) {
    const auto view = std::find_if(views.rbegin(), views.rend(), [&](const View& v) { return v.kind == kind; });
    if (view == views.rend()) continue;
    const Vec2 corner = view->visible.corner() + Vec2(view->visible.width / 2.0, view->visible.height - 3);
    report[kind == ViewKind::camera ? "camera_ms" : "observer_ms"] =
        user.drag(corner, corner - Vec2(std::max(view->rect.width / 3, 4 * frames), 0), frames);
  }
  if (const View& view = views.back(); view.kind == ViewKind::camera && view.frame->scene.probe.show) {
    const Rect& picture = view.frame->viewport;
    const Vec2 probed = picture.corner() + view.frame->scene.probe.at * picture.size();
    const Vec2 at = view.rect.corner() + Vec2(probed.x, view.rect.height - probed.y);
    report["probe_ms"] = user.drag(at, at + picture.size() / 6.0, frames);
  }
  if (const auto spots = app.ui().state().spots; spots.contains("view.scrub")) {
    const Rect& slider = spots.at("view.scrub");
    const Vec2 left = slider.corner() + Vec2(2, slider.height / 2.0);
    report["morph_ms"] = user.drag(left, left + Vec2(slider.width - 4, 0), frames);
  }
  print(report);
}

}  // namespace pinhole::cli
