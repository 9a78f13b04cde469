#include "render/variable_reader.h"

#include <algorithm>

#include "render/camera_program.h"

namespace pinhole {

namespace {

using glsl::kSlotsInRow;
using glsl::Slot;

/// Into how many parts the primitives are cut in each round of the search for one.
constexpr std::uint32_t kParts = 16;
/// More than the values outside loops and functions can take.
constexpr int kMostFurtherSlots = 8192;

/// Every slot runs the whole shader, so one with longer loops than this gets fewer slots.
constexpr int kPassesPerSlot = 1000;
constexpr int kPassesOfAnEndlessLoop = 100;

/// Some of a draw's primitives.
struct Part {
  Draw draw;
  Run places;
};

VariableReader::Trace failed(const CompiledProgram& copy, const ShaderSource& source) {
  const glsl::Note note{{source.originOf(1).file, 1},
                        "Pinhole cannot follow this shader; it still draws. " + copy.error};
  return std::make_shared<const glsl::ShaderTrace>(glsl::ShaderTrace{.notes = {note}});
}

/// All that is drawn into one pixel of a target as large as the picture, so that the rasterizer gives every run of the
/// shader the very inputs that it gives the picture's.
class PixelRuns {
 public:
  PixelRuns(Gpu& gpu, const DrawList& list, const gl::Target& target, glm::ivec2 pixel)
      : gpu_(gpu), list_(list), target_(target), pixel_(pixel) {}

  CompiledProgram& programOf(const Draw& draw) const {
    return cameraProgramOf(gpu_, list_, draw, ShaderCopy::fragmentVariables);
  }

  gl::Program& use(const Draw& draw, int loopBudget, bool discards) const {
    gl::Program& program =
        useCameraProgram(gpu_, programOf(draw), list_, cameraViewOf(list_), draw, loopBudget).program;
    program.set("pinhole_discards", discards ? 1 : 0);
    DrawState state = draw.state;
    state.blending = Blending::off;
    gl::apply(glStateOf(state));
    return program;
  }

  void begin() const { target_.begin({}, glm::ivec4(pixel_, 1, 1)); }

  void draw(gl::Program& program, const Part& part, int want) const {
    const Instance& instance = list_.instances[part.draw.instance];
    program.set("pinhole_want", want);
    gpu_.meshOf(instance).draw(instance, part.draw, part.places);
  }

  Slot read() const { return target_.readWords(pixel_, {1, 1}).front(); }

  /// Narrows the parts down to the one primitive whose fragment is written last.
  std::optional<Part> search(std::vector<Part> parts, bool discards) const {
    while (true) {
      begin();
      for (int i = 0; i < std::ssize(parts); ++i) {
        draw(use(parts[i].draw, glsl::kMostLoopPasses, discards), parts[i], -1 - i);
      }
      const std::uint32_t tag = read()[0];
      if (tag == 0 || tag > parts.size()) return std::nullopt;
      const Part found = parts[tag - 1];
      if (found.places.count == 1) return found;
      parts.clear();
      const std::uint32_t step = (found.places.count + kParts - 1) / kParts;
      for (std::uint32_t first = found.places.first; first < found.places.end(); first += step)
        parts.push_back({found.draw, {first, std::min(step, found.places.end() - first)}});
    }
  }

 private:
  Gpu& gpu_;
  const DrawList& list_;
  const gl::Target& target_;
  glm::ivec2 pixel_;
};

/// Each draw whole, with the state that makes the fragment on top the last one written.
std::vector<Part> partsOf(Gpu& gpu, const DrawList& list) {
  std::vector<Part> parts;
  for (const Pass& pass : list.passes) {
    for (Draw draw : pass.draws) {
      if (pass.kind == PassKind::shadow || draw.skipped) continue;
      if (pass.kind == PassKind::backToFront) draw.state.depthWrite = true;
      parts.push_back(
          {draw, gpu.meshOf(list.instances[draw.instance]).orderOf(draw.primitive).placesOf(draw.materialIndex)});
    }
  }
  return parts;
}

/// The primitive that the CPU has found, which spares the search where the shaders are the built-in ones.
std::vector<Part> partsAt(Gpu& gpu, const DrawList& list, std::vector<Part> parts, const Fragment& fragment) {
  const std::uint32_t place =
      gpu.meshOf(list.instances[fragment.instance]).orderOf(fragment.primitive).placeOf(fragment.element);
  std::erase_if(parts, [&](const Part& part) {
    return part.draw.instance != fragment.instance || part.draw.primitive != fragment.primitive ||
           place < part.places.first || place >= part.places.end();
  });
  for (Part& part : parts) part.places = {place, 1};
  return parts;
}

int slotsOf(const glsl::Recording& recording, const Slot& summary, int mostSlots) {
  return recording.summarySlots() +
         static_cast<int>(std::min<std::uint32_t>(summary[0], mostSlots + kMostFurtherSlots));
}

int loopBudgetOf(const Slot& summary) {
  return summary[2] != 0 ? kPassesOfAnEndlessLoop : glsl::kMostLoopPasses;
}

int affordableSlotsOf(const Slot& summary, int mostSlots) {
  const int passes = std::min(static_cast<int>(summary[3] / 2), loopBudgetOf(summary));
  return std::max(mostSlots * kPassesPerSlot / std::max(passes, kPassesPerSlot), 32);
}

VariableReader::Trace traceOf(const glsl::Recording& recording, const gl::Target& strip, int mostSlots) {
  const std::vector<Slot> slots = strip.readWords({0, 0}, strip.format().size);
  const std::size_t count = std::min<std::size_t>(slotsOf(recording, slots[0], mostSlots), slots.size());
  return std::make_shared<const glsl::ShaderTrace>(recording.read(std::span(slots).first(count)));
}

Draw drawOf(const Frame& frame, const Instance& instance, Primitive primitive, std::size_t element) {
  const std::size_t index = &instance - frame.instances.data();
  const std::vector<std::uint32_t>& materials = materialsOf(instance.mesh(), primitive);
  for (const Draw& draw : drawsOf(frame, index, frame.scene)) {
    if (draw.primitive == primitive && draw.materialIndex == (materials.empty() ? 0 : materials[element])) return draw;
  }
  return {.instance = index, .materialIndex = 0, .material = instance.materials.front()};
}

}  // namespace

VertexInputs vertexInputsOf(const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal) {
  const Vec3 position = point - instance.origin;
  return {.draw = drawOf(frame, instance, Primitive::triangle, 0),
          .position = position,
          .normal = normal,
          .polygonCentre = position};
}

VertexInputs vertexInputsOf(const Frame& frame, const Instance& instance, std::uint32_t vertex) {
  const std::vector<std::uint32_t>& corners = instance.mesh().corners;
  std::size_t triangle = (std::ranges::find(corners, vertex) - corners.begin()) / 3;
  if (frame.withPickedTriangle() != nullptr &&
      std::ranges::count(instance.positionsOf(frame.scene.pick.triangle), vertex) > 0)
    triangle = frame.scene.pick.triangle;
  const bool inTriangle = triangle < instance.mesh().triangleCount();
  std::uint32_t drawn = vertex;  // Each normal or texture coordinate at a position has a vertex of its own.
  for (int i = 0; inTriangle && i < 3; ++i) {
    if (instance.positionsOf(triangle)[i] == vertex) drawn = instance.verticesOf(triangle)[i];
  }
  const Surface& surface = *instance.surface;
  VertexInputs inputs{.draw = drawOf(frame, instance,
                                     inTriangle                      ? Primitive::triangle
                                     : instance.mesh().lines.empty() ? Primitive::point
                                                                     : Primitive::line,
                                     inTriangle ? triangle : 0),
                      .index = static_cast<int>(drawn),
                      .position = instance.unposed(drawn).position,
                      .normal = instance.unposed(drawn).normal};
  if (!surface.uvs.empty()) inputs.uv = surface.uvs[drawn];
  if (!surface.tangents.empty()) inputs.tangent = surface.tangents[drawn];
  if (!surface.colors.empty()) inputs.color = surface.colors[drawn];
  if (inputs.draw.unsharedVertices && inTriangle) {
    const Facet facet = instance.facet(triangle);
    inputs.normal = facet.normal;
    inputs.polygonCentre = facet.centroid;
  }
  return inputs;
}

const gl::Target& VariableReader::stripFor(int slots) {
  return gl::ensure(strip_, {.size = {kSlotsInRow, slots / kSlotsInRow + 1}, .words = true});
}

VariableReader::Trace VariableReader::atPixel(Gpu& gpu, const DrawList& list, const PixelTrace& probe, int mostSlots) {
  if (!list.editedShaders && probe.fragments.empty()) return nullptr;
  DrawView view = cameraViewOf(list);
  view.scissor = Rect{probe.pixel.x, probe.pixel.y, 1, 1};
  if (!gpu.shadowMaps.prepareForCamera(gpu, list, view, loops_, mostSlots < kSlotsInReport).error.empty())
    return nullptr;
  constexpr std::array kDepthBits{16, 24, 32};
  const gl::Target& target = gl::ensure(
      picture_,
      {.size = list.resolution, .depthBits = kDepthBits[static_cast<std::size_t>(list.depthBits)], .words = true});
  const PixelRuns runs(gpu, list, target, probe.pixel);
  const std::vector<Part> parts = partsOf(gpu, list);
  std::optional<Part> found;
  if (!list.editedShaders && probe.front)
    found = runs.search(partsAt(gpu, list, parts, probe.fragments[*probe.front]), true);
  for (std::size_t i = 0; !found && i < parts.size(); ++i) {
    if (const CompiledProgram& copy = runs.programOf(parts[i].draw); !copy.program)
      return failed(copy, cameraProgramOf(gpu, list, parts[i].draw).source.fragment);
  }
  if (!found) found = runs.search(parts, true);
  if (!found) found = runs.search(parts, false);
  if (!found) return nullptr;

  found->draw.state.depthTest = DepthTest::off;
  const glsl::Recording& recording = runs.programOf(found->draw).source.recording;
  gl::Program& program = runs.programOf(found->draw).program.value();
  const auto summarise = [&](int loopBudget) {
    runs.begin();
    runs.use(found->draw, loopBudget, false).set("pinhole_mostSlots", mostSlots);
    runs.draw(program, *found, 0);
    return runs.read();
  };
  Slot summary = summarise(glsl::kMostLoopPasses);
  if (const int fewer = affordableSlotsOf(summary, mostSlots); fewer < mostSlots || summary[2] != 0) {
    mostSlots = fewer;
    summary = summarise(loopBudgetOf(summary));
  }
  const int slots = slotsOf(recording, summary, mostSlots);
  const gl::Target& strip = stripFor(slots);
  runs.begin();
  runs.use(found->draw, loopBudgetOf(summary), false);
  for (int i = 0; i < slots; ++i) {
    runs.draw(program, *found, i);
    strip.takePixel(probe.pixel, {i % kSlotsInRow, i / kSlotsInRow});
  }
  return traceOf(recording, strip, mostSlots);
}

VariableReader::Trace VariableReader::atVertex(Gpu& gpu, const DrawList& list, const VertexInputs& vertex,
                                               int mostSlots) {
  CompiledProgram& copy = cameraProgramOf(gpu, list, vertex.draw, ShaderCopy::vertexVariables);
  if (!copy.program) return failed(copy, cameraProgramOf(gpu, list, vertex.draw).source.vertex);
  if (list.shadowMap)
    gpu.shadowMaps.prepareForCamera(gpu, list, cameraViewOf(list), loops_, mostSlots < kSlotsInReport);
  const Instance& instance = list.instances[vertex.draw.instance];
  if (instance.pose) feedPoseOf(instance, instance.surface->positionOf(vertex.index));
  const gl::VertexArray array;
  const gl::Buffer buffer;
  glBindVertexArray(array.name());
  const std::array<glm::vec4, 6> attributes{Vec4(vertex.position, 1),      Vec4(vertex.normal, 1),
                                            Vec4(vertex.uv, 0, 1),         Vec4(vertex.color, 1),
                                            Vec4(vertex.polygonCentre, 1), vertex.tangent};
  gl::upload<glm::vec4>(GL_ARRAY_BUFFER, buffer, attributes);
  for (GLuint i = 0; i < attributes.size(); ++i)
    gl::attribute(i < 5 ? i : static_cast<GLuint>(glsl::Source::tangent), 4, GL_FLOAT, 0, i * sizeof(glm::vec4));
  const auto run = [&](int slots, int loopBudget) -> const gl::Target& {
    const gl::Target& strip = stripFor(slots);
    strip.begin({});
    gl::Program& program = useCameraProgram(gpu, copy, list, cameraViewOf(list), vertex.draw, loopBudget).program;
    program.set("pinhole_mostSlots", mostSlots);
    program.set("pinhole_rows", strip.format().size.y);
    program.set("pinhole_vertex", vertex.index);
    glBindVertexArray(array.name());
    glDrawArraysInstanced(GL_POINTS, 0, 1, slots);
    return strip;
  };
  const Slot summary = run(1, glsl::kMostLoopPasses).readWords({0, 0}, {1, 1}).front();
  mostSlots = affordableSlotsOf(summary, mostSlots);
  const glsl::Recording& recording = copy.source.recording;
  return traceOf(recording, run(slotsOf(recording, summary, mostSlots), loopBudgetOf(summary)), mostSlots);
}

}  // namespace pinhole
