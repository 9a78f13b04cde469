#include "render/loop_check.h"

#include <fmt/format.h>

#include <chrono>

#include "render/camera_program.h"

namespace pinhole {

namespace {

using glsl::kMostLoopPasses;

constexpr int kFirstBudget = 16;
constexpr int kGrowth = 4;
/// A round that takes this long foretells a next one of seconds.
constexpr std::chrono::milliseconds kSlowRound{400};
constexpr int kDrawsInRow = 256;

/// A pixel of the target on which a copy has reported, and the number that it wrote.
struct Report {
  glm::ivec2 pixel;
  std::uint32_t number;
};

std::optional<Report> firstReport(const gl::Target& target, const Rect& area) {
  const std::vector<std::uint8_t> bytes = target.read({area.x, area.y}, {area.width, area.height});
  for (int i = 0; i < area.width * area.height; ++i) {
    const std::uint8_t* pixel = &bytes[std::size_t{4} * i];
    if (pixel[3] == 0) continue;
    return Report{{area.x + i % area.width, area.y + i / area.width},
                  static_cast<std::uint32_t>(pixel[0] | pixel[1] << 8U | pixel[2] << 16U)};
  }
  return std::nullopt;
}

/// The draws whose vertex shaders, or whose fragment shaders, have guarded loops.
class StageCheck {
 public:
  StageCheck(Gpu& gpu, const DrawList& list, const DrawView& view, ShaderCopy copy)
      : gpu_(gpu), list_(list), view_(view), copy_(copy) {
    for (const Pass& pass : list.passes) {
      for (const Draw& draw : pass.draws) {
        if (pass.kind == PassKind::shadow) break;
        const ProgramSource& source = cameraProgramOf(gpu, list, draw).source;
        if (ofVertices() ? source.vertexLoops : source.fragmentLoops) draws_.push_back(&draw);
      }
    }
  }

  LoopVerdict run(std::optional<gl::Target>& kept, bool interactive) {
    if (draws_.empty()) {
      kept.reset();
      return {};
    }
    for (const Draw* draw : draws_) {
      if (const CompiledProgram& copy = programOf(*draw); !copy.program) return {.error = copy.error};
    }
    // A vertex reports on a pixel of its draw's own.
    const glm::ivec2 size = ofVertices() ? glm::ivec2(kDrawsInRow, draws_.size() / kDrawsInRow + 1) : view_.size;
    const gl::Target& target = gl::ensure(kept, {.size = size});
    for (int budget = kFirstBudget;; budget = std::min(budget * kGrowth, kMostLoopPasses)) {
      const auto start = std::chrono::steady_clock::now();
      const std::optional<Report> stuck = runAll(target, budget);
      if (!stuck) return {.budget = budget};
      // The first round also waits for the driver's compiler.
      const bool slow = interactive && budget > kFirstBudget && std::chrono::steady_clock::now() - start > kSlowRound;
      if (const auto place = runOne(target, *stuck, kMostLoopPasses))
        return stopped(*place, fmt::format("this loop did not end within {} passes, and was stopped", kMostLoopPasses));
      if (!slow && budget < kMostLoopPasses) continue;
      return stopped(
          runOne(target, *stuck, budget).value_or(sourceOf(*draws_.front()).originOf(1)),
          fmt::format("this loop takes too long in a picture of this size, and was stopped after {} passes", budget));
    }
  }

 private:
  static LoopVerdict stopped(const glsl::Place& place, const std::string& cause) {
    return {.error = fmt::format("{}:{}: {}", place.file, place.line, cause)};
  }

  bool ofVertices() const { return copy_ == ShaderCopy::stuckVertices; }
  CompiledProgram& programOf(const Draw& draw) const { return cameraProgramOf(gpu_, list_, draw, copy_); }
  const ShaderSource& sourceOf(const Draw& draw) const {
    return ofVertices() ? programOf(draw).source.vertex : programOf(draw).source.fragment;
  }

  /// Without the depth test, since a GPU may also shade the fragments that are hidden.
  GpuMesh& prepare(const Draw& draw, int budget, bool namesVertex) const {
    useCameraProgram(gpu_, programOf(draw), list_, view_, draw, budget)
        .program.set("pinhole_namesVertex", namesVertex ? 1 : 0);
    gl::apply(glStateOf({.cull = draw.state.cull, .frontIsCw = draw.state.frontIsCw}));
    return gpu_.meshOf(list_.instances[draw.instance]);
  }

  std::optional<Report> runAll(const gl::Target& target, int budget) const {
    const glm::ivec2 size = target.format().size;
    const Rect area = view_.scissor && !ofVertices() ? *view_.scissor : Rect{0, 0, size.x, size.y};
    target.begin({}, glm::ivec4(area.x, area.y, area.width, area.height));
    for (int i = 0; i < std::ssize(draws_); ++i) {
      const Draw& draw = *draws_[i];
      if (ofVertices()) glViewport(i % kDrawsInRow, i / kDrawsInRow, 1, 1);
      GpuMesh& mesh = prepare(draw, budget, true);
      mesh.draw(list_.instances[draw.instance], draw, mesh.orderOf(draw.primitive).placesOf(draw.materialIndex),
                ofVertices());
    }
    return firstReport(target, area);
  }

  /// Runs one vertex, or the fragments of one pixel. Returns the loop in which one is stuck.
  std::optional<glsl::Place> runOne(const gl::Target& target, const Report& stuck, int budget) const {
    const glm::ivec2 pixel = stuck.pixel;
    const auto draws = ofVertices() ? std::span(draws_).subspan(pixel.y * kDrawsInRow + pixel.x, 1) : std::span(draws_);
    for (const Draw* draw : draws) {
      target.begin({}, glm::ivec4(pixel, 1, 1));
      GpuMesh& mesh = prepare(*draw, budget, false);
      if (ofVertices()) {
        glViewport(pixel.x, pixel.y, 1, 1);
        mesh.drawVertex(list_.instances[draw->instance], *draw, stuck.number);
      } else {
        mesh.draw(list_.instances[draw->instance], *draw);
      }
      if (const auto report = firstReport(target, {pixel.x, pixel.y, 1, 1}))
        return sourceOf(*draw).originOf(report->number);
    }
    return std::nullopt;
  }

  Gpu& gpu_;
  const DrawList& list_;
  const DrawView& view_;
  ShaderCopy copy_;
  std::vector<const Draw*> draws_;
};

/// Antialiasing shades some fragments at edges that were not tried, and a shadow map has a view of its own.
LoopVerdict withMargin(LoopVerdict verdict) {
  verdict.budget = std::min(2 * std::max(verdict.budget, kFirstBudget), kMostLoopPasses);
  return verdict;
}

}  // namespace

LoopVerdict LoopCheck::ofVertices(Gpu& gpu, const DrawList& list, const DrawView& view, bool interactive) {
  if (!list.editedShaders) return {};
  return withMargin(StageCheck(gpu, list, view, ShaderCopy::stuckVertices).run(vertices_, interactive));
}

LoopVerdict LoopCheck::ofFragments(Gpu& gpu, const DrawList& list, const DrawView& view, const LoopVerdict& vertices,
                                   bool interactive) {
  if (!list.editedShaders || !vertices.error.empty()) return vertices;
  LoopVerdict verdict =
      withMargin(StageCheck(gpu, list, view, ShaderCopy::stuckFragments).run(fragments_, interactive));
  verdict.budget = std::max(verdict.budget, vertices.budget);
  return verdict;
}

}  // namespace pinhole
