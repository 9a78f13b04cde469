#include "render/texture_pane.h"

#include "render/camera_pass.h"

namespace pinhole {

TextureLayout textureLayoutOf(const View& view, const ViewStyle& style) {
  TextureLayout layout{view.size(), paletteOf(view, style).backdrop, view.frame->texturing};
  if (const auto pane = texturePaneOf(view)) {
    layout.instance = *pane->instance;
    layout.material = pane->material;
    layout.uvRange = Vec4(pane->low, pane->high);
    layout.clipFromUv = pane->clipFromUv();
    if (view.frame->scene.show.footprint) {
      layout.tiles = levelTilesOf(view, *pane->instance->materials[pane->material].texture, style);
    }
  }
  return layout;
}

void drawTexturePane(Gpu& gpu, const gl::Target& target, const TextureLayout& layout, const ViewStyle& style) {
  target.begin(backdropOf(layout.backdrop, style));
  if (!layout.instance) return;
  const ResolvedMaterial& material = layout.instance->materials[layout.material];
  gl::apply({.blend = gl::Blend::over});
  gl::Program& image = gpu.programs.use({"quad.vert", "quad.frag"});
  for (const LevelTile& tile : layout.tiles) {
    Texturing settings = layout.texturing;
    settings.filter =
        tile.closeUp || tile.rect.width > material.texture->level(tile.level).width ? Filter::nearest : Filter::linear;
    settings.mipmap = Mipmap::nearest;
    settings.level = static_cast<double>(tile.level);
    gpu.bindTexture(material.texture, settings);
    image.set("opacity", 1.0);
    glViewport(tile.rect.x, tile.rect.y, tile.rect.width, tile.rect.height);
    gpu.fillViewport(image, tile.uvRange);
  }
  if (!layout.tiles.empty()) return;

  gpu.bindTexture(material.texture, layout.texturing);
  image.set("opacity", 0.3);  // Outside 0 to 1, where the wrap mode decides.
  gpu.fillViewport(image, layout.uvRange);
  image.set("opacity", 1.0);
  const auto corner = [&](double s, double t) { return glm::vec4(layout.clipFromUv * Vec4(s, t, 0, 1)); };
  gpu.drawQuad(image, {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});

  gl::Program& edges = gpu.programs.use({"uv_mesh.vert", "wireframe.frag"});
  edges.set("projection", layout.clipFromUv);
  for (const auto& [color, halfWidth] : {std::pair(kEdgeColor, 1.8), std::pair(Vec3(1), 0.6)}) {
    const Draw draw{.materialIndex = layout.material, .unsharedVertices = true};
    edges.set("kd", color);
    edges.set("opacity", 1.0);
    edges.set("uvTransform", Vec4(material.uvScale, material.uvOffset));
    edges.set("wire", Vec2(halfWidth * style.scale, 1));
    gpu.meshOf(*layout.instance).draw(*layout.instance, draw);
  }
}

}  // namespace pinhole
