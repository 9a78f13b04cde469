#pragma once

#include "app/packing.h"
#include "shell/desktop/window.h"
#include "ui/host.h"

// Each command throws UsageError for a mistake on the command line, and any other exception for bad input.

namespace pinhole::cli {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What every command that takes a scene takes.
using SceneOptions = WindowOptions;

struct RenderOptions {
  std::string output;
  bool withUi = false;
  bool clear = false;
  bool allSteps = false;
  int frames = 0;
  double fps = 30;
  OutsideFiles outside = OutsideFiles::ask;
  std::optional<ui::Answers> answers;
};

struct TraceOptions {
  std::optional<Vec3> point;
  std::optional<int> vertex;
  std::optional<Vec3> normal;
  std::optional<glm::ivec2> pixel;
};

struct LinkOptions {
  std::string site;
  std::string qr;
  std::string hosted;  ///< The local folder whose files are hosted beside the page.
};

struct PublishOptions {
  std::string output;
  OutsideFiles outside = OutsideFiles::ask;
};

void link(const SceneOptions& scene, const LinkOptions& options);
void publish(const SceneOptions& scene, const PublishOptions& options);
void render(const SceneOptions& scene, const RenderOptions& options);
void trace(const SceneOptions& scene, const TraceOptions& options);
void bench(const SceneOptions& scene, int frames);
void benchWithUi(const SceneOptions& scene, int frames);
void info(const std::string& file);
void lessons();
void keys();

}  // namespace pinhole::cli
