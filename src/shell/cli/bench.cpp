#include <algorithm>
#include <chrono>

#include "pipeline/navigation.h"
#include "shell/cli/json_out.h"
#include "shell/cli/studio.h"

namespace pinhole::cli {

namespace {

using Clock = std::chrono::steady_clock;

double millisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

Json summaryOf(std::vector<double> times) {
  std::ranges::sort(times);
  return {{"median", times[times.size() / 2]}, {"p95", times[times.size() * 95 / 100]}};
}

}  // namespace

void bench(const SceneOptions& scene, int frames) {
  const auto start = Clock::now();
  Studio studio(scene);
  Renderer renderer;
  const gl::Target target({scene.size});
  const Framing framing = studio.figure.framing();
  ViewList views;
  const auto draw = [&] {
    const auto begun = Clock::now();
    views = makeViews(studio.session.scene, studio.assets, framing.area, framing.gap);
    renderer.draw(views, {});
    renderer.present(views, renderer.overlays(views, {}), target.framebuffer(), scene.size, {});
    gl::finish();
    return millisecondsSince(begun);
  };
  const auto orbitTimes = [&] {
    std::vector<double> times;
    for (int i = 0; i < frames; ++i) {
      const View& view = views.views.back();
      orbit(studio.session.scene, view, {1.8 * std::min(view.rect.width, view.rect.height) / frames, 0});
      times.push_back(draw());
    }
    return summaryOf(times);
  };
  draw();
  const double first = millisecondsSince(start);
  std::size_t triangles = 0;
  for (const Instance& instance : views.frame->instances) triangles += instance.model->mesh.triangleCount();
  print({{"renderer", gl::rendererName()},
         {"triangles", triangles},
         {"first_frame_ms", first},
         {"exact_ms", orbitTimes()},
         {"moving_ms", orbitTimes()}});
}

}  // namespace pinhole::cli
