#include "scene/link.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "platform/base64.h"
#include "platform/errors.h"
#include "scene/document_json.h"

namespace pinhole {

namespace {

constexpr const char* kName = "the link";
constexpr std::size_t kLargestUnpacked = 2'000'000;
constexpr const char* kDamaged = "it is damaged or cut short; ask for it again";

/// Chat programs end a link at many of the other signs that a URL may hold.
std::string escaped(std::string_view text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,=/:";
  std::string result;
  for (const char c : text) {
    result += kPlain.find(c) != std::string_view::npos ? std::string(1, c)
                                                       : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr != digits.data() + 2)
        throw BadValue(kDamaged);
      i += 2;
    }
    result += static_cast<char>(byte);
  }
  return result;
}

/// zlib, whose checksum tells of damage, in the base64 of URLs.
std::string compressed(std::string_view text) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(9), libdeflate_free_compressor);
  std::string bytes(libdeflate_zlib_compress_bound(compressor.get(), text.size()), 0);
  bytes.resize(libdeflate_zlib_compress(compressor.get(), text.data(), text.size(), bytes.data(), bytes.size()));
  std::string digits = toBase64(bytes);
  std::ranges::replace(digits, '+', '-');
  std::ranges::replace(digits, '/', '_');
  std::erase(digits, '=');
  return digits;
}

std::string decompressed(std::string digits) {
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  const std::string bytes = fromBase64(digits).value_or("");
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string text(kLargestUnpacked, 0);
  std::size_t size = 0;
  const libdeflate_result result =
      libdeflate_zlib_decompress(decompressor.get(), bytes.data(), bytes.size(), text.data(), text.size(), &size);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE) throw BadValue("it unpacks to more than the 2 MB that a link may hold");
  if (result != LIBDEFLATE_SUCCESS) throw BadValue(kDamaged);
  text.resize(size);
  return text;
}

int wholeNumberOf(std::string_view text) {
  int number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) throw BadValue(kDamaged);
  return number;
}

/// The parts that a link may hold either as they are or compressed.
std::string changesOf(const Link& link) {
  std::string parts;
  for (const Assignment& assignment : link.set) parts += "&set=" + escaped(formatAssignment(assignment));
  for (const auto& [list, places] : link.moved) parts += fmt::format("&moved={}:{}", list, fmt::join(places, ","));
  return parts;
}

class LinkReader {
 public:
  Link read(std::string_view fragment) {
    if (fragment.size() > kLargestUnpacked) throw BadValue("it is too long");
    const auto parts = split(fragment, "&");
    for (const std::string_view part : parts) {
      if (part.starts_with("v=") && wholeNumberOf(part.substr(2)) > kFormatVersion) {
        throw BadValue("it was made by a newer Pinhole; load the page again to get that");
      }
    }
    for (const std::string_view part : parts) readPart(part, true);
    if (announced_ && !versioned_) throw BadValue(kDamaged);
    if (!link_.lesson.empty() + !link_.files.empty() + link_.document.has_value() > 1) throw BadValue(kDamaged);
    const auto check = [](const Source& source) {
      if (source.name.starts_with(kPackedPrefix) || isHostedName(source.name)) return source.name;
      throw BadValue(fmt::format("it names \"{:.80}\", which is not a file beside this page", source.name));
    };
    for (const std::string& file : link_.files) {
      if (!isHostedName(file)) check({Source::Kind::model, "/" + file});
    }
    mapSources(link_.set, check);
    if (link_.document) mapSources(*link_.document, check);
    return std::move(link_);
  }

 private:
  void readPart(std::string_view part, bool outermost) {
    const std::string_view name = part.substr(0, part.find('='));
    const std::string value = unescaped(part.substr(std::min(name.size() + 1, part.size())));
    if (name == "lesson") {
      link_.lesson = value;
    } else if (name == "open") {
      link_.files.push_back(value);
    } else if (name == "step") {
      link_.step = wholeNumberOf(value);
    } else if (name == "answer") {
      link_.answered = true;
    } else if (name == "whole") {
      announced_ = true;
    } else if (name == "set") {
      link_.set.push_back(parseAssignment(value));
    } else if (name == "moved") {
      std::vector<int>& places = link_.moved[value.substr(0, value.find(':'))];
      for (const auto place : split(std::string_view(value).substr(value.find(':') + 1), ","))
        places.push_back(wholeNumberOf(place));
    } else if (name == "scene" && !link_.document) {
      link_.document = parseDocument(decompressed(value), kName).document;
    } else if (name == "changes" && outermost && !std::exchange(unpacked_, true)) {
      const std::string changes = decompressed(value);
      for (const std::string_view inner : split(changes, "&")) readPart(inner, false);
    } else if (name == "v") {
      versioned_ = wholeNumberOf(value) > 0;
    } else {
      throw BadValue(fmt::format("\"{:.40}\" is no part of a link; it may be damaged", name));
    }
  }

  Link link_;
  bool announced_ = false;
  bool versioned_ = false;
  bool unpacked_ = false;
};

}  // namespace

bool isHostedName(std::string_view name) {
  const auto unsafe = [](unsigned char c) {
    return c < ' ' || std::string_view("\\:%?#").find(static_cast<char>(c)) != std::string_view::npos;
  };
  return !name.empty() && !name.starts_with('/') && std::ranges::none_of(name, unsafe) &&
         std::ranges::count(split(name, "/"), "..") == 0;
}

std::string formatLink(const Link& link) {
  // `whole` promises the version at the end, so that a link that is cut short in a number is not taken for another.
  std::string parts = link.set.empty() ? "" : "&whole";
  if (!link.lesson.empty()) parts += "&lesson=" + escaped(link.lesson);
  for (const std::string& file : link.files) parts += "&open=" + escaped(file);
  if (link.step) parts += fmt::format("&step={}{}", *link.step, link.answered ? "&answer" : "");
  if (link.document) parts += "&scene=" + compressed(formatDocument(*link.document, {}));
  if (const std::string changes = changesOf(link); !changes.empty()) {
    const std::string packed = "&changes=" + compressed(changes);
    parts += packed.size() < changes.size() ? packed : changes;
  }
  return fmt::format("{}&v={}", parts, kFormatVersion).substr(1);
}

Link parseLink(std::string_view fragment) {
  try {
    return LinkReader().read(fragment);
  } catch (const BadValue& error) {
    throw InputError(kName, 0, error.what());
  }
}

}  // namespace pinhole
