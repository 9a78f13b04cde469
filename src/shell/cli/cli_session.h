#pragma once

#include "app/figure.h"
#include "shell/cli/commands.h"
#include "shell/desktop/gl_window.h"
#include "shell/native/native.h"

namespace pinhole::cli {

/// A current context with nothing on screen: surfaceless EGL, or else a hidden window.
class Headless {
 public:
  explicit Headless(bool core);

  bool isSurfaceless() const { return surfaceless_.has_value(); }

 private:
  std::optional<gl::SurfacelessContext> surfaceless_;
  std::optional<GlWindow> window_;
};

/// A command's scene, read while its context is being made.
struct CliSession {
  /// A figure gets ready while the scene is read.
  enum class Needs { nothing, context, figure };

  explicit CliSession(const SceneOptions& options, Needs needs = Needs::context, bool clear = false);

  std::optional<Headless> context;
  FigureOptions format;
  AssetStore assets{diskStorage()};
  std::optional<Figure> figure;
  Session session;
  std::vector<std::string> shaderFiles;

  /// Throws InputError if writing that file would replace one that was read.
  void refuseToReplace(const std::string& output) const;
  /// The document's JSON with its files inside, and with `set` in every step and answer.
  std::string packedText(const Patch& set, OutsideFiles outside) const;
};

/// Writes a notice to standard error.
void printNotice(const std::string& notice);

/// Tells a frame's notices, each once in a run.
class NoticePrinter {
 public:
  void print(const Frame& frame, const Measurements& measured = {});

 private:
  std::set<std::string> told_;
};

}  // namespace pinhole::cli
