#include "render/camera_pass.h"

#include <algorithm>
#include <chrono>
#include <set>

namespace pinhole {

namespace {

DrawView cameraViewOf(const DrawList& list) {
  return {.projection = list.camera.clipFromCamera, .view = list.camera.cameraFromWorld, .size = list.resolution};
}

std::size_t indexOf(const DrawList& list, const Instance& instance) {
  return &instance - list.instances.data();
}

/// Sets all the uniforms that a camera's shader may declare. The instance's shader origin is taken out of `world` and
/// put into `view`, which leaves their product as it is.
ViewShading::InUse setUp(Gpu& gpu, gl::Program& program, const DrawList& list, const DrawView& view, const Draw& draw) {
  const Instance& instance = list.instances[draw.instance];
  const Transforms transforms{.projection = view.projection,
                              .view = view.view * translation(instance.shaderOrigin),
                              .world = translation(-instance.shaderOrigin) * instance.worldFromObject};
  program.set("projection", transforms.projection);
  program.set("view", transforms.view);
  program.set("world", transforms.world);
  program.set("normalMatrix", instance.normalMatrix);
  if (draw.shading == ShadingMode::wireframe)
    program.set("wire", Vec2(wireHalfWidth(view.size), list.antialias ? 1 : 0));
  if (draw.primitive == Primitive::point) program.set("pointSize", pointSizeOf(instance.mesh(), view.size));
  Gpu::setLights(program, list, draw);
  gpu.setMaterial(program, draw, list.texturing);
  return {program, transforms};
}

class CameraShading : public ViewShading {
 public:
  CameraShading(Gpu& gpu, const DrawList& list) : gpu_(gpu), list_(list) {}

  InUse useProgram(const DrawView& view, const Draw& draw, Purpose purpose) override {
    return setUp(gpu_, programFor(draw, purpose), list_, view, draw);
  }
  void drawOver(const DrawView& view) override { afterPasses(view); }

  std::function<void(const DrawView&)> afterPasses;

 private:
  gl::Program& programFor(const Draw& draw, Purpose purpose) {
    ShaderPair pair = shadersOf(draw.shading);
    ShaderVariant variant = variantOf(list_, draw);
    variant.peeled = purpose == Purpose::shadeLayer;
    const bool normals = list_.picture == Picture::normals && draw.primitive == Primitive::triangle &&
                         draw.shading != ShadingMode::wireframe;
    if (purpose == Purpose::count) {
      if (normals || !list_.editedShaders) return gpu_.programs.use({"unlit.vert", "count.frag"});
      pair.fragment = "count.frag";
    } else if (normals) {
      variant.twoSided = false;
      return gpu_.programs.use({"phong.vert", "normals.frag"}, variant);
    }
    return gpu_.programs.use(pair, variant, list_.shaders);
  }

  Gpu& gpu_;
  const DrawList& list_;
};

void drawEdgesAndVertices(Gpu& gpu, const DrawList& list, const DrawView& view, double scale) {
  for (const Instance& instance : list.instances) {
    if (instance.skipped || instance.object == kGroundObject) continue;
    Draw draw{.instance = indexOf(list, instance),
              .material = {.diffuse = kEdgeColor},
              .state = {.cull = instance.cull,
                        .frontIsCw = instance.frontIsCw,
                        .depthTest = list.depthTest ? DepthTest::less : DepthTest::off,
                        .depthWrite = false,
                        .polygonOffset = true,
                        .blending = Blending::over},
              .unsharedVertices = true};
    if (list.showsEdges) {
      const auto [program, transforms] =
          setUp(gpu, gpu.programs.use(shadersOf(ShadingMode::wireframe)), list, view, draw);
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
    gl::Program& program = setUp(gpu, gpu.programs.use(shadersOf(ShadingMode::unlit)), list, nearer, draw).program;
    program.set("pointSize", scale * (instance.mesh().positions.size() > 1000 ? 3 : 7));
    gl::apply(glStateOf(draw.state));
    gpu.meshOf(instance).drawVertices(instance.mesh());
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
  CameraShading(gpu, list).useProgram(cameraViewOf(list), draw, ViewShading::Purpose::shade);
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
  setUp(gpu, gpu.programs.use({"unlit.vert", "count.frag"}), list, cameraViewOf(list),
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
  measurements_ = {};
  if (style.timed) gl::finish();
  const auto start = std::chrono::steady_clock::now();
  gpu.traffic.bytes = 0;
  if (list.upload == Upload::everyFrame && !options.probe) resendMeshes(gpu, list);

  DrawView view = cameraViewOf(list);
  view.multisampled = list.antialias && !options.reducedQuality;
  view.reducedQuality = options.reducedQuality;
  view.simplify = options.simplify;
  view.timed = style.timed;
  if (options.probe) {
    const glm::ivec2 low = glm::max(*options.probe - kMagnifiedPixels / 2, 0);
    const glm::ivec2 size = glm::min(low + kMagnifiedPixels, view.size) - low;
    view.scissor = Rect{low.x, low.y, size.x, size.y};
  }
  CameraShading shading(gpu, list);
  shading.afterPasses = [&](const DrawView& drawn) {
    measurements_.bytesSent = gpu.traffic.bytes;
    if (style.timed) {
      gl::finish();
      measurements_.drawMs =
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    if (options.probe) {
      const auto pixel = passes_.picture().read(*options.probe, {1, 1});
      measurements_.color = Vec3(pixel[0], pixel[1], pixel[2]) / 255.0;
    }
    if (list.showsEdges || list.showsVertices) drawEdgesAndVertices(gpu, list, drawn, style.scale);
    gpu.drawMarks(marks, drawn.size, true);
  };
  passes_.draw(gpu, list, view, shading, backdropOf(list.background, style));

  if (list.picture == Picture::color || list.picture == Picture::normals) {
    recolored_.reset();
    return;
  }
  const bool overdraw = list.picture == Picture::overdraw;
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
