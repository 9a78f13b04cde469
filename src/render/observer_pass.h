#pragma once

#include "overlay/overlay.h"
#include "render/pass_renderer.h"

// The scene from outside.

namespace pinhole {

/// All that the observer's picture depends on, but for its marks and the camera's picture.
struct ObserverList {
  DrawList list;  ///< The camera's, with the observer's own passes, resolution and backdrop.
  Viewpoint viewpoint;
  std::shared_ptr<const Fates> fates;  ///< Null unless they show.
  std::vector<double> imagePlanes;     ///< The distances from EYE at which the camera's picture shows.
  double fill = 0;             ///< The strength of a light at the observer, which shows the shape of unlit sides.
  bool coarsePicture = false;  ///< That picture is shown unfiltered.
  ShownWeights weights = ShownWeights::off;
  std::optional<std::size_t> weighedJoint;  ///< The node whose weights alone are shown.
  bool showsShadowMap = false;
  std::optional<Vec3> skyCube;  ///< The middle of the cube that shows the sky.

  bool operator==(const ObserverList&) const = default;
};

ObserverList observerListOf(const View& view, const ViewStyle& style, bool pictureHeld);

struct ObserverOptions {
  bool reducedQuality = false;
  bool simplify = false;
  const DrawList* cheaper = nullptr;    ///< To draw in place of the observed list.
  const gl::Target* picture = nullptr;  ///< The camera's. It is needed where there are image planes.
};

void drawObserver(Gpu& gpu, PassRenderer& renderer, const ObserverList& observed, const Drawing& marks,
                  const ViewStyle& style, const ObserverOptions& options);

}  // namespace pinhole
