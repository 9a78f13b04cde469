#include <libdeflate.h>

#include <new>

#include "import/import.h"

namespace pinhole {
namespace {

void appendWord(std::string& bytes, std::size_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(word >> shift);
}

void appendChunk(std::string& file, std::string_view type, std::string_view data) {
  appendWord(file, data.size());
  const std::size_t start = file.size();
  file.append(type).append(data);
  appendWord(file, libdeflate_crc32(0, file.data() + start, file.size() - start));
}

/// The image's rows from the top, each as its difference from the one above: PNG's filter 2.
template <int Channels>
std::vector<std::uint8_t> filteredRows(const Image& image) {
  const std::size_t width = image.width;
  std::vector<std::uint8_t> rows((1 + Channels * width) * image.height);
  const std::vector<std::uint8_t> zeros(4 * width);
  const std::uint8_t* above = zeros.data();
  std::uint8_t* out = rows.data();
  for (int y = image.height; y-- > 0;) {
    const std::uint8_t* row = image.pixel(0, y);
    *out++ = 2;
    for (std::size_t i = 0; i < 4 * width; i += 4) {
      *out++ = row[i] - above[i];
      *out++ = row[i + 1] - above[i + 1];
      *out++ = row[i + 2] - above[i + 2];
      if (Channels == 4) *out++ = row[i + 3] - above[i + 3];
    }
    above = row;
  }
  return rows;
}

}  // namespace

std::string encodePng(const Image& image, bool alpha) {
  const std::vector<std::uint8_t> rows = alpha ? filteredRows<4>(image) : filteredRows<3>(image);
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t capacity = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
  const std::unique_ptr<char[]> packed(new char[capacity]);
  const std::size_t size = libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), capacity);

  std::string header;
  appendWord(header, image.width);
  appendWord(header, image.height);
  header += {8, alpha ? '\6' : '\2', 0, 0, 0};  // Bit depth, colour type, and the usual methods.
  std::string file = "\x89PNG\r\n\x1a\n";
  appendChunk(file, "IHDR", header);
  appendChunk(file, "IDAT", {packed.get(), size});
  appendChunk(file, "IEND", "");
  return file;
}

}  // namespace pinhole
