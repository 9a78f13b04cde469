#pragma once

#include "geometry/mesh.h"

// A file's polygons, and the step that makes a triangle mesh of them.

namespace pinhole {

/// Faces as a file lists them, before they are cut into triangles. Optional arrays are empty or complete.
struct Polygons {
  std::vector<std::uint32_t> corners;        ///< Position indices, polygon after polygon.
  std::vector<std::uint32_t> cornerNormals;  ///< Optional, as in Mesh.
  std::vector<std::uint32_t> cornerUvs;      ///< Optional, as in Mesh.
  std::vector<std::uint32_t> sizes;          ///< Optional, per polygon: its count of corners; else 3.
  std::vector<std::uint32_t> smoothing;      ///< Optional, per polygon: its smoothing group.
  std::vector<std::uint32_t> materials;      ///< Optional, per polygon: its material.
  std::size_t count = 0;
  bool distinctPositions = false;  ///< The reader knows that no two positions share a place.

  /// Ends a polygon whose `size` corners have been appended.
  void close(std::uint32_t size) { setOptional(sizes, count++, size, 3U); }

  /// Appends element `index` to an optional array, which stays empty for as long as all its elements are `usual`.
  template <typename T>
  static void setOptional(std::vector<T>& array, std::size_t index, const T& value, const T& usual) {
    if (array.empty()) {
      if (value == usual) return;
      array.assign(index, usual);
    }
    array.push_back(value);
  }
};

/// Completes a mesh that has its positions and bounds: gives it the polygons' triangles, and works out `welded`,
/// `winding` and `closed`. A polygon of two corners becomes a line, and one of a single corner a point. Returns how
/// many polygons cross themselves, as far as their triangles show it.
std::size_t completeMesh(Mesh& mesh, Polygons polygons);

}  // namespace pinhole
