#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Writes zip files for tests, field by field as PKWARE's APPNOTE has them. Files are stored, not compressed.

namespace pinhole::test {

inline std::string littleEndian(std::uint64_t value, int bytes) {
  std::string result;
  for (int i = 0; i < bytes; ++i) result += static_cast<char>(value >> 8 * i);
  return result;
}

inline std::uint32_t crc32Of(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/// Each file is its path and its bytes.
inline std::string zipOf(const std::vector<std::pair<std::string, std::string>>& files) {
  std::string zip;
  std::string directory;
  for (const auto& [path, bytes] : files) {
    const std::string fields = littleEndian(20, 2) + littleEndian(0, 8) + littleEndian(crc32Of(bytes), 4) +
                               littleEndian(bytes.size(), 4) + littleEndian(bytes.size(), 4) +
                               littleEndian(path.size(), 4);
    directory.append("PK\1\2").append(littleEndian(20, 2)).append(fields).append(10, '\0');
    directory.append(littleEndian(zip.size(), 4)).append(path);
    zip.append("PK\3\4").append(fields).append(path).append(bytes);
  }
  return zip + directory + "PK\5\6" + littleEndian(0, 4) + littleEndian(files.size(), 2) +
         littleEndian(files.size(), 2) + littleEndian(directory.size(), 4) + littleEndian(zip.size(), 4) +
         littleEndian(0, 2);
}

}  // namespace pinhole::test
