#include "pipeline/studio.h"

#include <algorithm>

#include "geometry/srgb.h"

namespace pinhole {

namespace {

constexpr std::size_t kSamples = 512;
constexpr double kDarkModel = 0.42;
constexpr Vec3 kBehindDarkModel{0.8, 0.81, 0.84};
constexpr double kMostExposure = 3;

struct StudioLight {
  Vec3 direction;  ///< Right, up, and towards the viewer.
  Vec3 color;
};

constexpr std::array<StudioLight, 3> kLights{{{.direction = {-0.45, 0.6, 0.8}, .color = {0.72, 0.7, 0.67}},
                                              {.direction = {0.7, -0.25, 0.6}, .color = {0.25, 0.26, 0.29}},
                                              {.direction = {0.75, 0.55, -0.55}, .color = {0.4, 0.4, 0.42}}}};

/// The strongest channel of the objects' diffuse colour, averaged by area over a sample of their triangles.
double brightnessOf(const Frame& frame) {
  double sum = 0;
  double area = 0;
  for (const Instance& instance : frame.instances) {
    if (instance.object == kGroundObject) continue;
    const Mesh& mesh = instance.mesh();
    const std::size_t stride = 1 + mesh.triangleCount() * frame.instances.size() / kSamples;
    for (std::size_t i = 0; i < mesh.triangleCount(); i += stride) {
      const ResolvedMaterial& material = instance.materials[mesh.materialOf(i)];
      Vec3 color = material.diffuse;
      const Vec4 painted = mesh.colors.empty() ? Vec4(0) : Vec4(mesh.colors[mesh.corners[3 * i]]);
      if (painted.w > 0) color *= Vec3(painted);
      if (frame.shading.srgb) color = encodeSrgb(color);
      if (material.texture) {
        const std::uint8_t* mean = material.texture->level(material.texture->mipmaps.size()).pixel(0, 0);
        color *= Vec3(mean[0], mean[1], mean[2]) / 255.0;
      }
      const double weight = glm::length(areaVectorOf(mesh, i)) * static_cast<double>(stride);
      sum += weight * std::max({color.x, color.y, color.z});
      area += weight;
    }
  }
  return area > 0 ? sum / area : kPlainGrey;
}

}  // namespace

void lightAsGltf(Scene& scene) {
  scene.shading.mode = ShadingMode::pbr;
  scene.shading.srgb = true;
  scene.environment = {.sky = Sky::studio, .show = false};
  scene.show.skyCube = false;
  scene.lights.front().color = Vec3(0.3);       // The sky gives the rest.
  scene.background = {0.0331, 0.0397, 0.0593};  // The usual one, once it is encoded.
}

void lightInStudio(Frame& frame) {
  const Scene usual;
  const Scene& scene = frame.scene;
  const double brightness = brightnessOf(frame);
  if (glm::distance(frame.background, usual.background) < 0.002 && brightness < kDarkModel) {
    frame.background = kBehindDarkModel;
  }
  if (scene.lights != usual.lights) return;
  const double exposure = std::clamp(std::pow(0.6 / std::max(brightness, 0.01), 0.75), 1.0, kMostExposure);
  if (scene.ambient == usual.ambient) frame.ambient *= exposure;
  const ResolvedCamera& camera = frame.camera;
  const Mat3 worldFromViewer(camera.axes[0], camera.axes[1], -camera.forward);
  frame.lights.clear();
  for (const StudioLight& light : kLights) {
    frame.lights.push_back({Vec4(glm::normalize(worldFromViewer * light.direction), 0), light.color * exposure});
  }
}

}  // namespace pinhole
