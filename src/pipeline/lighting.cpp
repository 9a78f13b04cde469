#include "pipeline/lighting.h"

namespace pinhole {

ResolvedMaterial withTerms(ResolvedMaterial paint, const Shading& shading) {
  if (shading.mode == ShadingMode::unlit || shading.mode == ShadingMode::wireframe) return paint;
  if (!shading.diffuse) paint.diffuse = Vec3(0);
  if (!shading.specular) paint.specular = Vec3(0);
  return paint;
}

Lighting lightAt(const Frame& frame, const ResolvedMaterial& paint, const Vec3& position, const Vec3& normal) {
  Lighting result{.position = position, .normal = normal, .toViewer = frame.camera.toViewer(position)};
  result.ambient = frame.ambient * paint.ambient;
  for (const PlacedLight& light : frame.lights) {
    LightTerms terms{.toLight = unitOr(Vec3(light.position) - position * light.position.w, Vec3(0))};
    terms.nDotL = glm::dot(normal, terms.toLight);
    terms.reflected = 2 * terms.nDotL * normal - terms.toLight;
    terms.rDotV = glm::dot(terms.reflected, result.toViewer);
    if (terms.nDotL > 0) {
      terms.diffuse = light.color * paint.diffuse * terms.nDotL;
      terms.specular = light.color * paint.specular * std::pow(std::max(terms.rDotV, 0.0), paint.shininess);
    }
    result.diffuse += terms.diffuse;
    result.specular += terms.specular;
    result.lights.push_back(terms);
  }
  return result;
}

}  // namespace pinhole
