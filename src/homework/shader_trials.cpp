#include "homework/shader_trials.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>

#include <algorithm>

#include "glsl/shader_source.h"
#include "overlay/shader_readouts.h"
#include "platform/base64.h"

namespace pinhole {

namespace {

using Result = Verdict::Result;

constexpr int kTrialRows = 160;  // Students' copies hold pictures of this size.
constexpr std::size_t kLongestShader = 100'000;

/// Drivers round, filter and raise to powers in their own ways, which moves a colour by a few 255ths.
constexpr double kTolerance = 4.0 / 255;
/// And they give some pixels on edges to other triangles. This share of a picture may be off.
constexpr double kMostPixelsOff = 0.0005;
/// The picture of the difference is this many times as bright.
constexpr int kDifferenceGain = 6;

/// How far a pixel's colour lies outside the range of the other picture's colours there and next to it.
int excessAt(const Image& image, const Image& other, int x, int y) {
  int excess = 0;
  for (int channel = 0; channel < 3; ++channel) {
    int low = 255;
    int high = 0;
    for (int v = std::max(y - 1, 0); v <= std::min(y + 1, other.height - 1); ++v) {
      for (int u = std::max(x - 1, 0); u <= std::min(x + 1, other.width - 1); ++u) {
        low = std::min<int>(low, other.pixel(u, v)[channel]);
        high = std::max<int>(high, other.pixel(u, v)[channel]);
      }
    }
    excess = std::max({excess, low - image.pixel(x, y)[channel], image.pixel(x, y)[channel] - high});
  }
  return excess;
}

/// The camera's colours alone.
Scene bare(Scene scene) {
  scene.view = {};
  scene.show = {};
  scene.compare = {};
  scene.probe = {};
  scene.pick = {};
  scene.antialias = false;
  return scene;
}

}  // namespace

glm::ivec2 trialSizeOf(const Scene& scene) {
  return {std::lround(kTrialRows * scene.camera.aspect.value_or(1)), kTrialRows};
}

std::string shaderTextOf(const Exercise& exercise, const Scene& scene) {
  const auto edited = scene.shaders.find(exercise.shader);
  return edited != scene.shaders.end() ? edited->second : std::string(builtinShader(exercise.shader));
}

Scene withShaderText(Scene scene, const Exercise& exercise, const std::string& text) {
  scene.shaders[exercise.shader] = text;
  return scene;
}

std::vector<Trial> trialsOf(const Problem& problem, const Tools& tools) {
  const Exercise& exercise = problem.exercise;
  const std::vector<std::string> files = shaderFilesOf(*problem.frame);
  if (std::ranges::count(files, exercise.shader) == 0) {
    throw BadValue(fmt::format("shader: this step's scene draws with {}, and not with {}", fmt::join(files, ", "),
                               exercise.shader));
  }
  std::vector<Trial> trials{{.label = "this step's scene", .scene = problem.scene}};
  for (const TestScene& test : exercise.scenes) {
    trials.push_back({.label = test.label.empty() ? fmt::format("scene {}", trials.size() + 1) : test.label,
                      .unseen = test.unseen,
                      .scene = patched(problem.scene, test.set)});
  }
  for (std::size_t i = 0; i < trials.size(); ++i) {
    Trial& trial = trials[i];
    trial.scene.camera.aspect = trial.scene.camera.aspect.value_or(problem.frame->camera.aspect);
    exerciseFrameOf(trial.scene, tools.assets);  // Throws for a model that is missing.
    const glm::ivec2 size = trialSizeOf(trial.scene);
    trial.wanted = std::make_shared<const Image>(
        exercise.pictures.size() == trials.size()
            ? unpackedPicture(exercise.pictures[i], size)
            : tools.painter.paint(withShaderText(bare(trial.scene), exercise, shaderTextOf(exercise, problem.solved)),
                                  size));
  }
  return trials;
}

std::optional<PictureFault> faultBetween(const Image& drawn, const Image& wanted, std::optional<double> tolerance) {
  const double allowed = 255 * tolerance.value_or(kTolerance) + 1e-6;
  Image difference{drawn.width, drawn.height};
  PictureFault fault;
  int off = 0;
  int worst = 0;
  for (int y = 0; y < drawn.height; ++y) {
    for (int x = 0; x < drawn.width; ++x) {
      int apart = 0;
      for (int channel = 0; channel < 3; ++channel) {
        const int own = std::abs(drawn.pixel(x, y)[channel] - wanted.pixel(x, y)[channel]);
        difference.rgba.push_back(static_cast<std::uint8_t>(std::min(own * kDifferenceGain, 255)));
        apart = std::max(apart, own);
      }
      difference.rgba.push_back(255);
      if (apart <= allowed) continue;
      const int excess = std::max(excessAt(drawn, wanted, x, y), excessAt(wanted, drawn, x, y));
      off += excess > allowed ? 1 : 0;
      if (excess <= worst) continue;
      worst = excess;
      fault.worst = (Vec2(x, y) + 0.5) / Vec2(drawn.width, drawn.height);
    }
  }
  if (off <= kMostPixelsOff * drawn.width * drawn.height) return std::nullopt;
  fault.difference = std::make_shared<const Image>(std::move(difference));
  return fault;
}

Verdict judgeShader(const Problem& problem, const std::string& text, Painter& painter) {
  if (text.size() > kLongestShader) throw BadValue("it is too long");
  // The scenes that the student can see come first, since a fault there can be shown.
  for (const bool unseen : {false, true}) {
    for (std::size_t i = 0; i < problem.trials.size(); ++i) {
      const Trial& trial = problem.trials[i];
      if (trial.unseen != unseen) continue;
      Image drawn;
      try {
        drawn = painter.paint(withShaderText(bare(trial.scene), problem.exercise, text), trialSizeOf(trial.scene));
      } catch (const ShaderFailure& failure) {
        return {Result::wrong, failure.endless ? "endless loop" : "does not compile", failure.what()};
      }
      std::optional<PictureFault> fault = faultBetween(drawn, *trial.wanted, problem.exercise.tolerance);
      if (!fault) continue;
      fault->trial = i;
      return {.result = Result::wrong,
              .mistake = "differs on " + trial.label,
              .explanation =
                  unseen ? fmt::format("It is right on what you can see, but not on an unseen scene: {}.", trial.label)
                         : fmt::format("It differs on {}. The probe is on the worst pixel.", trial.label),
              .picture = std::move(fault)};
    }
  }
  return {.result = Result::right};
}

/// Each byte is stored less the same channel's in the pixel before, which makes smooth shading compress.
std::string packedPicture(const Image& image) {
  std::string steps;
  for (std::size_t i = 0; i < image.rgba.size(); ++i) {
    if (i % 4 != 3) steps += static_cast<char>(image.rgba[i] - (i < 4 ? 0 : image.rgba[i - 4]));
  }
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(9), libdeflate_free_compressor);
  std::string bytes(libdeflate_zlib_compress_bound(compressor.get(), steps.size()), 0);
  bytes.resize(libdeflate_zlib_compress(compressor.get(), steps.data(), steps.size(), bytes.data(), bytes.size()));
  return toBase64(bytes);
}

Image unpackedPicture(const std::string& text, glm::ivec2 size) {
  const std::string bytes = fromBase64(text).value_or("");
  std::vector<std::uint8_t> steps(std::size_t{3} * size.x * size.y);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (libdeflate_zlib_decompress(decompressor.get(), bytes.data(), bytes.size(), steps.data(), steps.size(), nullptr) !=
      LIBDEFLATE_SUCCESS) {
    throw BadValue("pictures: one is damaged, or is not of this scene; export the students' copy again");
  }
  Image image{size.x, size.y};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    image.rgba.push_back(static_cast<std::uint8_t>(steps[i] + (i < 3 ? 0 : image.rgba[image.rgba.size() - 4])));
    if (i % 3 == 2) image.rgba.push_back(255);
  }
  return image;
}

}  // namespace pinhole
