#pragma once

#include <cstdint>

// The largest files and counts that are read. docs/models.md states them.

namespace pinhole {

constexpr std::uint64_t kMaxModelBytes = 4'000'000'000;
constexpr std::uint64_t kMaxLibraryBytes = 100'000'000;
constexpr std::uint64_t kMaxImageBytes = 1'100'000'000;
constexpr std::uint64_t kMaxUnpackedBytes = 2'000'000'000;  ///< Of all the files in a zip.
constexpr std::uint64_t kMaxZipEntries = 100'000;
constexpr std::uint64_t kMaxElements = 150'000'000;  ///< Of each kind: vertices, normals, triangles and so on.
constexpr std::uint64_t kMaxPolygonCorners = 5'000'000;
constexpr int kMaxImageSide = 32768;
constexpr std::int64_t kMaxImagePixels = 16384 * 16384;
constexpr std::int64_t kMaxModelTexels = 2 * 8192 * 8192;  ///< Past this, a model's largest images are halved.
constexpr std::uint64_t kMaxNodes = 1'000'000;
constexpr double kMaxCoordinate = 1e30;

}  // namespace pinhole
