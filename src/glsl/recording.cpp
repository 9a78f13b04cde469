#include "glsl/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

namespace pinhole::glsl {

namespace {

constexpr unsigned kSiteBits = 12;

constexpr std::string_view kRecorder =
    "uniform int pinhole_mostSlots; int pinhole_wanted = 0, pinhole_count = 0, pinhole_pass = 0, pinhole_discarded = 0;"
    "bool pinhole_keeps = true, pinhole_truncated = false, pinhole_sawNan = false;"
    "uvec4 pinhole_slot = uvec4(0u);"
    "bool pinhole_open(bool repeats, bool nan) {"
    "  bool fits = !repeats || pinhole_count < pinhole_mostSlots || (nan && !pinhole_sawNan);"
    "  pinhole_keeps = fits && pinhole_discarded == 0;"
    "  pinhole_truncated = pinhole_truncated || (!fits && pinhole_discarded == 0);"
    "  pinhole_sawNan = pinhole_sawNan || nan;"
    "  return true;"
    "}"
    "bool pinhole_put(uvec4 slot) {"
    "  pinhole_slot = pinhole_keeps && pinhole_count == pinhole_wanted ? slot : pinhole_slot;"
    "  pinhole_count += int(pinhole_keeps);"
    "  return true;"
    "}"
    "bool pinhole_isNan(float x) { return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u; }"
    "bool pinhole_discard(int which) {"
    "  pinhole_discarded = pinhole_discarded == 0 ? which : pinhole_discarded;"
    "  pinhole_spent |= 0x10000000;"  // The loop guard then ends every loop, and blames none.
    "  pinhole_longest = 0x10000000;"
    "  return true;"
    "}";

/// The GLSL of each number of a variable, with a matrix's row by row.
std::vector<std::string> componentsOf(const std::string& variable, const Type& type) {
  const Shape shape = shapeOf(type.name);
  std::vector<std::string> components;
  for (int element = 0; element < std::max(type.length, 1); ++element) {
    for (int i = 0; i < shape.count(); ++i) {
      std::string text = variable;
      if (type.length > 0) text += fmt::format("[{}]", element);
      if (shape.columns > 1) text += fmt::format("[{}]", i % shape.columns);
      if (shape.rows > 1) text += fmt::format("[{}]", i / shape.columns);
      components.push_back(std::move(text));
    }
  }
  return components;
}

double numberOf(std::uint32_t bits, char base) {
  if (base == 'f') return std::bit_cast<float>(bits);
  return base == 'i' ? static_cast<double>(std::bit_cast<std::int32_t>(bits)) : static_cast<double>(bits);
}

}  // namespace

std::string Recording::value(Site site, const std::string& variable, const std::string& pass, bool repeats) {
  const bool floats = shapeOf(site.type.name).base == 'f';
  std::vector<std::string> words{fmt::format("{}u | uint({}) << {}u", sites.size(), pass, kSiteBits)};
  std::string nan = "false";
  for (const std::string& component : componentsOf(variable, site.type)) {
    words.push_back(fmt::format("{}({})", floats ? "floatBitsToUint" : "uint", component));
    if (floats && repeats) nan += fmt::format(" || pinhole_isNan({})", component);
  }
  words.resize((words.size() + 3) / 4 * 4, "0u");
  std::string text = fmt::format("pinhole_open({}, {})", repeats, nan);
  for (std::size_t i = 0; i < words.size(); i += 4)
    text += fmt::format(", pinhole_put(uvec4({}, {}, {}, {}))", words[i], words[i + 1], words[i + 2], words[i + 3]);
  sites.push_back(std::move(site));
  return text;
}

std::string Recording::ran(Lines lines) {
  const std::size_t index = statements.size();
  statements.push_back(lines);
  return fmt::format("pinhole_ran{}[{}] |= uint(pinhole_discarded == 0) << {}u;", index / 128, index / 32 % 4,
                     index % 32);
}

std::string Recording::discard(Remark remark) {
  discards.push_back(std::move(remark));
  return fmt::format("pinhole_discard({})", discards.size());
}

void Recording::finish(Rewrite& rewrite, Stage stage) const {
  const bool vertex = stage == Stage::vertex;
  rewrite.prepend(std::string(kRecorder));
  std::string summary = fmt::format(
      "if (pinhole_index == 0) pinhole_slot = uvec4(pinhole_count, pinhole_discarded, pinhole_stuckAt, "
      "(pinhole_spent & 0xfffffff) * 2 + int(pinhole_truncated));"
      "if (pinhole_index == 1) pinhole_slot = uvec4(floatBitsToUint({}), 0u, 0u, 0u);",
      vertex ? "0.0" : "gl_FragCoord.z");
  for (int i = 0; i < summarySlots() - 2; ++i) {
    rewrite.prepend(fmt::format("uvec4 pinhole_ran{} = uvec4(0u);", i));
    summary += fmt::format("if (pinhole_index == {}) pinhole_slot = pinhole_ran{};", i + 2, i);
  }
  const std::string first = fmt::format("int pinhole_index = {}; pinhole_wanted = pinhole_index - {};",
                                        vertex ? "gl_InstanceID" : "pinhole_want", summarySlots());
  if (vertex) {
    rewrite.prepend("flat out uvec4 pinhole_report; uniform int pinhole_rows, pinhole_vertex;");
    rewrite.wrapMain(
        "pinhole_recorded", first,
        summary + fmt::format("pinhole_report = pinhole_slot; gl_PointSize = 1.0;"
                              "vec2 pinhole_at = vec2(pinhole_index % {0}, pinhole_index / {0}) + 0.5;"
                              "gl_Position = vec4(pinhole_at * 2.0 / vec2({0}, pinhole_rows) - 1.0, 0.0, 1.0);",
                              kSlotsInRow));
    return;
  }
  // A negative `pinhole_want` is a tag to write, by which the fragment that wins the depth test is found.
  rewrite.demoteOutputs();
  rewrite.prepend("layout(location = 0) out uvec4 pinhole_report; uniform int pinhole_want, pinhole_discards;");
  rewrite.wrapMain("pinhole_recorded", first,
                   summary +
                       "pinhole_report = pinhole_want < 0 ? uvec4(-pinhole_want) : pinhole_slot;"
                       "if (pinhole_discards == 1 && pinhole_discarded != 0) discard;");
}

ShaderTrace Recording::read(std::span<const Slot> slots) const {
  const auto placeOf = [&](std::size_t line) { return origins[std::clamp<std::size_t>(line, 1, origins.size()) - 1]; };
  const auto wordAt = [&](std::size_t at) { return at / 4 < slots.size() ? slots[at / 4][at % 4] : 0; };
  ShaderTrace trace{.stopped = wordAt(2) != 0, .truncated = wordAt(3) % 2 != 0, .depth = numberOf(wordAt(4), 'f')};
  for (const Remark& note : notes) trace.notes.push_back({placeOf(note.line), note.text});
  if (const std::uint32_t which = wordAt(1); which > 0 && which <= discards.size()) {
    trace.discard = placeOf(discards[which - 1].line);
    trace.notes.push_back({*trace.discard, discards[which - 1].text});
  }
  if (trace.stopped) trace.notes.push_back({placeOf(wordAt(2)), "this loop was stopped"});

  std::map<int, bool> ranOnLine;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    for (int line = statements[i].first; line <= statements[i].last; ++line)
      ranOnLine[line] = ranOnLine[line] || (wordAt(8 + i / 32) >> i % 32 & 1U) != 0;
  }
  for (const auto& [line, hasRun] : ranOnLine) {
    if (!hasRun) trace.idleLines.push_back(placeOf(line));
  }

  for (std::size_t slot = summarySlots(); slot < slots.size();) {
    const std::uint32_t index = slots[slot][0] & ((1U << kSiteBits) - 1);
    if (index >= sites.size()) break;
    const Site& site = sites[index];
    const Shape shape = shapeOf(site.type.name);
    VariableValue value{.place = placeOf(site.line),
                        .name = site.name,
                        .type = site.type.name,
                        .role = site.role,
                        .pass = static_cast<int>(slots[slot][0] >> kSiteBits)};
    if (site.type.length > 0) value.type += fmt::format("[{}]", site.type.length);
    for (int i = 0; i < shape.count() * std::max(site.type.length, 1); ++i)
      value.numbers.push_back(numberOf(wordAt(4 * slot + 1 + i), shape.base));
    slot += value.numbers.size() / 4 + 1;
    trace.values.push_back(std::move(value));
  }
  return trace;
}

}  // namespace pinhole::glsl
