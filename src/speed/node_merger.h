#pragma once

#include <map>
#include <span>
#include <tuple>

#include "pipeline/draw_list.h"

// Joins the small meshes of a model of many nodes, so that a frame of a motion takes few draw calls.

namespace pinhole {

class NodeMerger {
 public:
  /// Whether the list has enough instances to gain.
  static bool gains(const DrawList& list);

  /// Replaces opaque draws that differ only in their node by draws of joined meshes, whose instances it appends. The
  /// picture changes by rounding, and where fragments have the same depth.
  void merge(DrawList& list);
  /// Drops the joined meshes that no list has used since the last call.
  void sweep();

 private:
  struct Part {
    std::shared_ptr<const Surface> surface;
    Mat4 modelFromNode;

    bool operator==(const Part&) const = default;
  };

  struct Joined {
    std::vector<Part> parts;
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Surface> surface;
    bool used = false;
  };

  static Joined join(const DrawList& list, std::span<const Draw* const> draws);
  /// Appends the instance of the draws' joined mesh, and returns its draw.
  Draw drawOf(DrawList& list, std::span<const Draw* const> draws);

  std::map<std::tuple<int, std::size_t, std::uint32_t>, Joined> joined_;  ///< By object, first node and material.
};

}  // namespace pinhole
