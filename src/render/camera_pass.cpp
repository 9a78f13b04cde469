#include "render/camera_pass.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "pipeline/trace.h"

namespace pinhole {

namespace {

gl::State stateOf(const Frame& frame, const Instance& instance) {
  const GLenum cull = instance.cull == CullFace::back ? GL_BACK : instance.cull == CullFace::front ? GL_FRONT : GL_NONE;
  return {.cull = cull,
          .frontFace = static_cast<GLenum>(instance.frontIsCw ? GL_CW : GL_CCW),
          .depthTest = static_cast<GLenum>(frame.scene.depth.test ? GL_LESS : GL_NONE)};
}

/// Gives a program the four matrices.
gl::Program& setUp(gl::Program& program, const Frame& frame, const Instance& instance) {
  program.set("world", instance.worldFromObject);
  program.set("normalMatrix", instance.normalMatrix);
  program.set("view", frame.camera.cameraFromWorld);
  program.set("projection", frame.camera.clipFromCamera);
  program.set("wire", Vec2(wireHalfWidth(frame), frame.antialias ? 1 : 0));
  return program;
}

gl::Program& programFor(Gpu& gpu, const Frame& frame, const Instance& instance, const ResolvedMaterial& paint) {
  const ShadingMode mode = frame.scene.shading.mode;
  Switches switches = switchesOf(frame, instance, paint);
  switches.flat = mode == ShadingMode::flat;
  const bool normals = frame.scene.view.picture == Picture::normals && mode != ShadingMode::wireframe;
  gl::Program& program = normals ? gpu.programs.use({"phong.vert", "normals.frag"}, switches)
                                 : gpu.programs.useEdited(shadersOf(mode), switches);
  const ResolvedMaterial shown = withTerms(paint, frame.scene.shading);
  Gpu::setLighting(setUp(program, frame, instance), frame, shown);
  gpu.setMaterial(program, shown, frame.scene.texture);
  return program;
}

/// A built-in program that draws in one colour.
gl::Program& plainProgram(Gpu& gpu, const Frame& frame, const Instance& instance, ShadingMode mode, const Vec3& color) {
  gl::Program& program = setUp(gpu.programs.use(shadersOf(mode)), frame, instance);
  gpu.setMaterial(program, {.diffuse = color}, {});
  return program;
}

void drawTriangles(Gpu& gpu, const Pass& pass, const Instance& instance, bool blended) {
  const Frame& frame = pass.frame;
  if (instance.skipped) return;
  const ShadingMode mode = frame.scene.shading.mode;
  const bool unshared = mode == ShadingMode::flat || mode == ShadingMode::wireframe;
  gl::State state = stateOf(frame, instance);
  state.depthWrite = !blended;
  if (blended || (mode == ShadingMode::wireframe && frame.antialias)) state.blend = gl::Blend::over;
  gl::apply(state);
  for (const std::uint32_t material : gpu.meshOf(instance).materials()) {
    const ResolvedMaterial& paint = instance.materials[material];
    if (paint.blended() != blended) continue;
    programFor(gpu, frame, instance, paint);
    gpu.drawTriangles(pass, {instance, instance.worldFromObject, state, material, unshared});
  }
}

void drawLinesAndPoints(Gpu& gpu, const Frame& frame, const Instance& instance) {
  const Mesh& mesh = instance.mesh();
  if (instance.skipped || (mesh.lines.empty() && mesh.points.empty())) return;
  const ResolvedMaterial paint = linePaintOf(instance);
  gl::Program& program = gpu.programs.useEdited(shadersOf(ShadingMode::unlit), switchesOf(frame, instance, paint));
  gpu.setMaterial(setUp(program, frame, instance), paint, {});
  program.set("pointSize", std::max(1.0, frame.resolution.y / (mesh.points.size() > 10000 ? 360.0 : 140.0)));
  gl::apply({.depthTest = static_cast<GLenum>(frame.scene.depth.test ? GL_LEQUAL : GL_NONE)});
  gpu.meshOf(instance).drawLinesAndPoints(instance);
}

void drawScene(Gpu& gpu, const Pass& pass) {
  const Frame& frame = pass.frame;
  for (const Instance& instance : frame.instances) {
    drawTriangles(gpu, pass, instance, false);
    drawLinesAndPoints(gpu, frame, instance);
    if (instance.object == kGroundObject && frame.shadow && frame.camera.toViewer(instance.bounds.center()).y > 0) {
      gpu.drawShadow(pass, -1e30, frame.scene.depth.test);
    }
  }
  for (const std::size_t index : frame.blendOrder()) drawTriangles(gpu, pass, frame.instances[index], true);
}

/// Draws the square that the magnifier shows over again, from the full meshes.
void drawProbedPixelsExactly(Gpu& gpu, Pass pass) {
  const glm::ivec2 low = glm::max(pass.frame.probedPixel() - kMagnifiedPixels / 2, 0);
  const auto ndcOf = [&](glm::ivec2 pixel) { return glm::clamp(Vec2(pixel) * 2.0 / Vec2(pass.size) - 1.0, -1.0, 1.0); };
  pass.simplifies = false;
  pass.window = Vec4(ndcOf(low), ndcOf(low + kMagnifiedPixels));
  glEnable(GL_SCISSOR_TEST);
  glScissor(low.x, low.y, kMagnifiedPixels, kMagnifiedPixels);
  gl::apply({});
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  drawScene(gpu, pass);
  glDisable(GL_SCISSOR_TEST);
}

void drawEdgesAndVertices(Gpu& gpu, const Pass& pass, const ViewStyle& look) {
  const Frame& frame = pass.frame;
  const Show& show = frame.scene.show;
  for (const Instance& instance : frame.instances) {
    if (instance.skipped || instance.object == kGroundObject || (!show.edges && !show.vertices)) continue;
    gl::State state = stateOf(frame, instance);
    state.depthWrite = false;
    state.pullForward = true;
    state.blend = gl::Blend::over;
    gl::apply(state);
    if (show.edges) {
      plainProgram(gpu, frame, instance, ShadingMode::wireframe, kEdgeColor).set("wire", Vec2(0.8 * look.scale, 1));
      gpu.drawTriangles(pass, {instance, instance.worldFromObject, state, kNoIndex, true});
    }
    if (show.vertices) {
      // Points take no polygon offset, so they are drawn a little nearer along their own lines of sight.
      const double lift = 0.03 * instance.bounds.radius();
      const double reach = std::max(glm::distance(frame.camera.eye, instance.bounds.center()), 2 * lift);
      const Mat4 nearer = frame.camera.parallel
                              ? translation(Mat3(frame.camera.cameraFromWorld) * frame.camera.againstProjection * lift)
                              : scaling(Vec3(1 - lift / reach));
      gl::Program& program = plainProgram(gpu, frame, instance, ShadingMode::unlit, kVertexColor);
      program.set("view", nearer * frame.camera.cameraFromWorld);
      program.set("pointSize", look.scale * (instance.mesh().positions.size() > 1000 ? 3 : 7));
      gpu.meshOf(instance).drawVertices(instance.mesh());
    }
  }
}

void resendMeshes(Gpu& gpu, const Frame& frame) {
  std::set<const Surface*> sent;
  for (const Instance& instance : frame.instances) {
    const std::size_t before = gpu.traffic.bytes;
    if (instance.skipped || !sent.insert(instance.surface.get()).second) continue;
    GpuMesh& mesh = gpu.meshOf(instance);
    if (gpu.traffic.bytes == before) mesh.resend(instance);  // Else it has only just been sent for the first time.
  }
}

}  // namespace

glm::vec4 backdropOf(const Vec3& color, const ViewStyle& look) {
  return look.clear ? glm::vec4(0) : glm::vec4(color, 1);
}

Vec4 gpuClipOf(Gpu& gpu, const Frame& frame, const Instance& instance, const Vec3& point, const Vec3& normal) {
  const gl::Target anywhere({});
  anywhere.begin({});
  programFor(gpu, frame, instance, instance.materials.front());
  const gl::VertexArray array;
  const gl::Buffer buffer;
  glBindVertexArray(array.name());
  gl::upload<glm::vec3>(GL_ARRAY_BUFFER, buffer, std::array{glm::vec3(point), glm::vec3(normal)});
  gl::attribute(0, 3);
  gl::attribute(1, 3, GL_FLOAT, 0, sizeof(glm::vec3));
  return gl::Program::capturePosition();
}

void CameraPass::draw(Gpu& gpu, const Frame& frame, const Drawing& marks, const ViewStyle& look, bool reducedQuality) {
  const Scene& scene = frame.scene;
  measurements_ = {};
  if (look.timed) gl::finish();
  const auto start = std::chrono::steady_clock::now();
  gpu.traffic.bytes = 0;
  if (scene.upload == Upload::everyFrame) resendMeshes(gpu, frame);

  constexpr std::array kBits{16, 24, 32};
  const gl::Target& target = gl::ensure(target_, {.size = frame.resolution,
                                                  .depthBits = kBits[static_cast<std::size_t>(scene.depth.bits)],
                                                  .stencil = frame.shadow.has_value(),
                                                  .multisampled = frame.antialias && !reducedQuality});
  const Pass pass{frame,
                  frame.camera.clipFromCamera,
                  frame.camera.cameraFromWorld,
                  frame.resolution,
                  target.format().multisampled,
                  reducedQuality && maySimplify(frame, ViewKind::camera),
                  look.timed};
  target.begin(backdropOf(scene.background, look));
  const std::size_t simplifiedBefore = gpu.traffic.simplified;
  drawScene(gpu, pass);
  const bool simplified = gpu.traffic.simplified != simplifiedBefore;
  if (simplified && scene.probe.show) drawProbedPixelsExactly(gpu, pass);
  measurements_.bytesSent = gpu.traffic.bytes;
  if (look.timed) {
    gl::finish();
    measurements_.drawMs = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  if (scene.probe.show) readProbe(frame);
  probePixelInvalid_ =
      simplified || scene.show.edges || scene.show.vertices || !marks.fills.empty() || !marks.strokes.empty();
  if (!scene.raster.coarse) drawEdgesAndVertices(gpu, pass, look);
  gpu.draw(marks, frame.resolution, true);
  target.resolve();

  recoloured_ = scene.view.picture != Picture::color && scene.view.picture != Picture::normals;
  if (recoloured_) recolour(gpu, pass);
  measurePick(gpu, frame);
}

void CameraPass::measurePick(Gpu& gpu, const Frame& frame) {
  const Scene& scene = frame.scene;
  measurements_.coverage.clear();
  measurements_.clip.reset();
  if (scene.raster.coarse) measureCoverage(gpu, frame);
  if (const Instance* instance = frame.withPickedVertex()) {
    const PointTrace vertex = traceVertex(frame, *instance, scene.pick.vertex);
    measurements_.clip = gpuClipOf(gpu, frame, *instance, vertex.object, instance->surface->normals[scene.pick.vertex]);
  }
}

void CameraPass::readProbe(const Frame& frame) {
  const auto pixel = target_->read(frame.probedPixel(), {1, 1});
  measurements_.color = Vec3(pixel[0], pixel[1], pixel[2]) / 255.0;
}

bool CameraPass::measureAgain(Gpu& gpu, const Frame& frame) {
  if (frame.scene.probe.show && probePixelInvalid_) return false;
  if (frame.scene.probe.show) readProbe(frame);
  measurePick(gpu, frame);
  return true;
}

void CameraPass::recolour(Gpu& gpu, const Pass& pass) {
  const Frame& frame = pass.frame;
  const Picture picture = frame.scene.view.picture;
  if (picture == Picture::overdraw) {
    gl::ensure(scratch_, {frame.resolution}).begin({});
    for (const Instance& instance : frame.instances) {
      if (instance.skipped) continue;
      gl::State state = stateOf(frame, instance);
      state.depthTest = GL_NONE;
      state.blend = gl::Blend::add;
      gl::apply(state);
      plainProgram(gpu, frame, instance, ShadingMode::unlit, Vec3(1.0 / 255));
      gpu.drawTriangles(pass, {instance, instance.worldFromObject, state, kNoIndex, false, true});
    }
  }
  gl::ensure(recolouring_, {frame.resolution}).begin({});
  gl::bindTexture(picture == Picture::overdraw ? scratch_->color() : target_->depth(), GL_NEAREST, GL_NEAREST);
  gl::Program& program = gpu.programs.use({"quad.vert", picture == Picture::overdraw ? "overdraw.frag" : "depth.frag"});
  program.set("ramp", kOverdrawColors);
  program.set("planes", frame.camera.parallel ? Vec2(1) : Vec2(frame.camera.zNear, frame.camera.zFar));
  program.set("style", static_cast<int>(picture) - static_cast<int>(Picture::depth));
  gpu.fillViewport(program);
}

void CameraPass::measureCoverage(Gpu& gpu, const Frame& frame) {
  const Instance* instance = frame.withPickedTriangle();
  if (instance == nullptr) return;
  gl::ensure(scratch_, {frame.resolution}).begin({});
  plainProgram(gpu, frame, *instance, ShadingMode::unlit, Vec3(1));
  gpu.meshOf(*instance).drawTriangle(*instance, frame.scene.pick.triangle);
  const auto pixels = scratch_->read({0, 0}, frame.resolution);
  for (int i = 0; i < frame.resolution.x * frame.resolution.y; ++i) {
    if (pixels[i * 4] != 0) measurements_.coverage.emplace_back(i % frame.resolution.x, i / frame.resolution.x);
  }
}

}  // namespace pinhole
