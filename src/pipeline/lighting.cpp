#include "pipeline/lighting.h"

namespace pinhole {

Lighting lightAt(const DrawList& list, const ResolvedMaterial& material, const Vec3& position, const Vec3& normal) {
  Lighting result{.position = position, .normal = normal, .toViewer = list.camera.toViewer(position)};
  result.ambient = list.ambient * material.ambient;
  for (const PlacedLight& light : list.lights) {
    LightTerms terms{.toLight = unitOr(Vec3(light.position) - position * light.position.w, Vec3(0))};
    terms.nDotL = glm::dot(normal, terms.toLight);
    terms.reflected = 2 * terms.nDotL * normal - terms.toLight;
    terms.rDotV = glm::dot(terms.reflected, result.toViewer);
    if (terms.nDotL > 0) {
      terms.diffuse = light.color * material.diffuse * terms.nDotL;
      terms.specular = light.color * material.specular * std::pow(std::max(terms.rDotV, 0.0), material.shininess);
    }
    result.diffuse += terms.diffuse;
    result.specular += terms.specular;
    result.lights.push_back(terms);
  }
  return result;
}

}  // namespace pinhole
