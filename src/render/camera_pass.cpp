#include "render/camera_pass.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "pipeline/sky.h"
#include "pipeline/techniques.h"
#include "render/camera_program.h"

namespace pinhole {

namespace {

constexpr double kSkyOfParallelView = 0.35;  // The tangent of half its fovy.

/// What a program needs to put the instance's vertices where the picture has them.
ShaderVariant posed(const Instance& instance) {
  return {.techniques = poseTechniquesOf(instance)};
}

std::size_t indexOf(const DrawList& list, const Instance& instance) {
  return &instance - list.instances.data();
}

class CameraShading : public ViewShading {
 public:
  CameraShading(Gpu& gpu, const DrawList& list, int loopBudget) : gpu_(gpu), list_(list), loopBudget_(loopBudget) {}

  InUse useProgram(const DrawView& view, const Draw& draw, Purpose purpose) override {
    return useCameraProgram(gpu_, programFor(view, draw, purpose), list_, view, draw, loopBudget_);
  }
  void drawUnder(const DrawView& view) override {
    if (!showsSkyBox(list_) || list_.picture != Picture::color || !list_.variable.empty()) return;
    // Parallel rays would all meet one texel, so the sky keeps a perspective.
    const ResolvedCamera& camera = list_.camera;
    const Mat4 lens = perspectiveMatrix(Vec4(-camera.aspect, camera.aspect, -1, 1) * kSkyOfParallelView, 1, 2) *
                      scaling({1, 1, camera.leftHanded ? -1 : 1});
    gpu_.skyBox.draw(gpu_, list_, camera.parallel ? lens : view.projection, view.view,
                     list_.environment.dropTranslation, list_.shaders);
  }
  void drawOver(const DrawView& view) override { afterPasses(view); }

  std::function<void(const DrawView&)> afterPasses;

 private:
  CompiledProgram& programFor(const DrawView& view, const Draw& draw, Purpose purpose) {
    const bool normals = list_.picture == Picture::normals && draw.primitive == Primitive::triangle &&
                         draw.shading != ShadingMode::wireframe;
    if (purpose == Purpose::count) {
      if (list_.editedShaders && !normals) return coverageProgramOf(gpu_, list_, draw);
      return gpu_.programs.find({"unlit.vert", "count.frag"}, posed(list_.instances[draw.instance]), {});
    }
    ShaderVariant variant = cameraVariantOf(list_, draw);
    variant.peeled = purpose == Purpose::shadeLayer;
    if (normals) {
      variant.twoSided = false;
      variant.techniques = variant.techniques & (kPosing | Techniques{Technique::normalMap, Technique::heightMap,
                                                                      Technique::unflippedBitangent});
      return gpu_.programs.find({"phong.vert", "normals.frag"}, variant, {});
    }
    variant.variable = list_.variable;
    variant.matte = drawsMatte(list_, view, draw);
    return gpu_.programs.find(shadersOf(draw.shading), variant, list_.shaders);
  }

  Gpu& gpu_;
  const DrawList& list_;
  int loopBudget_;
};

void drawEdgesAndVertices(Gpu& gpu, const DrawList& list, const DrawView& view, double scale) {
  for (const Instance& instance : list.instances) {
    if (instance.skipped || instance.object == kGroundObject) continue;
    Draw draw{.instance = indexOf(list, instance),
              .material = {.diffuse = kEdgeColor},
              .shading = ShadingMode::wireframe,
              .state = {.cull = instance.cull,
                        .frontIsCw = instance.frontIsCw,
                        .depthTest = list.depthTest ? DepthTest::less : DepthTest::off,
                        .depthWrite = false,
                        .polygonOffset = true,
                        .blending = Blending::over},
              .unsharedVertices = true};
    if (list.standIns.contains(draw.instance)) {  // Its edges or vertices lie so close that they cover it.
      if (list.showsVertices) draw.material.diffuse = kVertexColor;
      draw.unsharedVertices = false;
      draw.anyOrder = true;
      CompiledProgram& unlit = gpu.programs.find(shadersOf(ShadingMode::unlit), posed(instance), {});
      gpu.draw(list, view, draw, useCameraProgram(gpu, unlit, list, view, draw).transforms);
      continue;
    }
    if (list.showsEdges) {
      const auto [program, transforms] = useCameraProgram(
          gpu, gpu.programs.find(shadersOf(ShadingMode::wireframe), posed(instance), {}), list, view, draw);
      program.set("wire", Vec2(0.8 * scale, 1));
      gpu.draw(list, view, draw, transforms);
    }
    if (!list.showsVertices) continue;
    // Points take no polygon offset, so they are drawn a little nearer along their own lines of sight.
    const ResolvedCamera& camera = list.camera;
    const double lift = 0.03 * instance.bounds.radius();
    const double reach = std::max(glm::distance(camera.eye, instance.bounds.center()), 2 * lift);
    DrawView nearer = view;
    nearer.view = (camera.parallel ? translation(Mat3(view.view) * camera.againstProjection * lift)
                                   : scaling(Vec3(1 - lift / reach))) *
                  view.view;
    draw.material.diffuse = kVertexColor;
    gl::Program& program =
        useCameraProgram(gpu, gpu.programs.find(shadersOf(ShadingMode::unlit), posed(instance), {}), list, nearer, draw)
            .program;
    program.set("pointSize", scale * (instance.mesh().positions.size() > 1000 ? 3 : 7));
    gl::apply(glStateOf(draw.state));
    gpu.meshOf(instance).drawVertices(instance);
  }
}

void resendMeshes(Gpu& gpu, const DrawList& list) {
  std::set<const Surface*> sent;
  for (const Instance& instance : list.instances) {
    const std::size_t before = gpu.traffic.bytes;
    if (instance.skipped || !sent.insert(instance.surface.get()).second) continue;
    GpuMesh& mesh = gpu.meshOf(instance);
    if (gpu.traffic.bytes == before) mesh.resend(instance);  // Else it has only just been sent for the first time.
  }
}

DrawView viewOf(const DrawList& list, const CameraPass::Options& options) {
  DrawView view = cameraViewOf(list);
  view.multisampled = list.sampling != Sampling::centre || (list.antialias && !options.reducedQuality);
  view.reducedQuality = options.reducedQuality;
  view.simplify = options.simplify;
  if (options.probe) {
    const glm::ivec2 low = glm::max(*options.probe - kMagnifiedPixels / 2, 0);
    const glm::ivec2 size = glm::min(low + kMagnifiedPixels, view.size) - low;
    view.scissor = Rect{low.x, low.y, size.x, size.y};
  }
  return view;
}

}  // namespace

glm::vec4 backdropOf(const Vec3& color, const ViewStyle& style) {
  return style.clear ? glm::vec4(0) : glm::vec4(color, 1);
}

Vec4 gpuClipOf(Gpu& gpu, const DrawList& list, const Instance& instance, ShadingMode mode, const Vec3& point,
               const Vec3& normal) {
  const gl::Target anywhere({});
  anywhere.begin({});
  const Draw draw{
      .instance = indexOf(list, instance), .materialIndex = 0, .material = instance.materials.front(), .shading = mode};
  ShaderVariant variant = cameraVariantOf(list, draw);
  variant.captures = true;
  useCameraProgram(gpu, gpu.programs.find(shadersOf(mode), variant, list.shaders), list, cameraViewOf(list), draw,
                   glsl::kMostLoopPasses);
  const gl::VertexArray array;
  const gl::Buffer buffer;
  glBindVertexArray(array.name());
  gl::upload<glm::vec3>(GL_ARRAY_BUFFER, buffer, std::array{glm::vec3(point - instance.origin), glm::vec3(normal)});
  gl::attribute(0, 3);
  gl::attribute(1, 3, GL_FLOAT, 0, sizeof(glm::vec3));
  return gl::Program::capturePosition();
}

std::vector<glm::ivec2> gpuCoverageOf(Gpu& gpu, const DrawList& list, const Instance& instance, std::size_t triangle) {
  const glm::ivec2 size = list.resolution;
  const gl::Target target({.size = size});
  target.begin({});
  useCameraProgram(gpu, gpu.programs.find({"unlit.vert", "count.frag"}, posed(instance), {}), list, cameraViewOf(list),
                   {.instance = indexOf(list, instance)});
  gpu.meshOf(instance).drawTriangle(instance, triangle);
  const auto pixels = target.read({0, 0}, size);
  std::vector<glm::ivec2> covered;
  for (int i = 0; i < size.x * size.y; ++i) {
    if (pixels[std::size_t{4} * i] != 0) covered.emplace_back(i % size.x, i / size.x);
  }
  return covered;
}

void CameraPass::draw(Gpu& gpu, const DrawList& list, const Drawing& marks, const ViewStyle& style,
                      const Options& options) {
  const DrawView view = viewOf(list, options);
  const LoopVerdict vertices = gpu.shadowMaps.prepareForCamera(gpu, list, view, loops_, options.interactive);
  const LoopVerdict verdict = loops_.ofFragments(gpu, list, view, vertices, options.interactive);
  stoppedLoop_ = verdict.error;
  if (verdict.error.empty()) return drawPicture(gpu, list, marks, style, options, verdict.budget);
  DrawList builtin = list;
  builtin.shaders.clear();
  gpu.shadowMaps.prepare(gpu, builtin);
  drawPicture(gpu, builtin, marks, style, options, verdict.budget);
}

void CameraPass::drawPicture(Gpu& gpu, const DrawList& list, const Drawing& marks, const ViewStyle& style,
                             const Options& options, int loopBudget) {
  measurements_ = {};
  if (style.timed) gl::finish();
  const auto start = std::chrono::steady_clock::now();
  gpu.traffic.bytes = 0;
  if (list.upload == Upload::everyFrame && !options.probe) resendMeshes(gpu, list);

  DrawView view = viewOf(list, options);
  view.timed = style.timed;
  CameraShading shading(gpu, list, loopBudget);
  const auto readProbe = [&] {
    const auto pixel = passes_.picture().read(*options.probe, {1, 1});
    measurements_.color = Vec3(pixel[0], pixel[1], pixel[2]) / 255.0;
  };
  const bool readsResolved =
      options.probe && list.sampling != Sampling::centre;  // Then nothing may lie over the pixel.
  shading.afterPasses = [&](const DrawView& drawn) {
    measurements_.bytesSent = gpu.traffic.bytes;
    if (style.timed) {
      gl::finish();
      measurements_.drawMs =
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    if (readsResolved) return;
    if (options.probe) readProbe();
    if (list.showsEdges || list.showsVertices) drawEdgesAndVertices(gpu, list, drawn, style.scale);
    gpu.drawMarks(marks, drawn.size, true);
  };
  const bool overdraw = list.picture == Picture::overdraw;
  if ((!overdraw && list.picture != Picture::shadowMap) || options.probe || style.timed)
    passes_.draw(gpu, list, view, shading, backdropOf(list.background, style));
  if (readsResolved) readProbe();

  if (list.picture == Picture::color || list.picture == Picture::normals) {
    recolored_.reset();
    return;
  }
  if (list.picture == Picture::shadowMap) {
    gl::ensure(recolored_, {.size = view.size}).begin(backdropOf(list.background, style));
    const glm::vec2 half = static_cast<float>(std::min(view.size.x, view.size.y)) / glm::vec2(view.size);
    return showShadowMap(gpu, list, {{{-half, 0, 1}, {half.x, -half.y, 0, 1}, {half, 0, 1}, {-half.x, half.y, 0, 1}}});
  }
  const gl::Texture& source =
      overdraw ? passes_.count(gpu, list, list.passes, view, shading).color() : passes_.picture().depth();
  gl::ensure(recolored_, {.size = view.size}).begin({});
  gl::bindTexture(source, GL_NEAREST, GL_NEAREST);
  gl::Program& program = gpu.programs.use({"quad.vert", overdraw ? "overdraw.frag" : "depth.frag"});
  program.set("ramp", kOverdrawColors);
  program.set("planes", list.camera.parallel ? Vec2(1) : Vec2(list.camera.zNear, list.camera.zFar));
  program.set("style", static_cast<int>(list.picture) - static_cast<int>(Picture::depth));
  gpu.fillViewport(program);
}

}  // namespace pinhole
