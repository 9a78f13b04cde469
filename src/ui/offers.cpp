#include "ui/offers.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "platform/paths.h"
#include "scene/titles.h"
#include "ui/shader_inputs.h"

namespace pinhole::ui {

namespace {

/// Beyond these, only the picked object is offered.
constexpr int kMostObjects = 40;

void addKeys(std::vector<Offer>& offers, const Scene& scene, const std::vector<Field>& rows,
             const std::string& prefix) {
  for (const Field& row : rows) {
    const std::string key = prefix + std::string(row.key);
    if (row.isValue()) {
      offers.push_back({.name = key, .title = titleOfKey(scene, key), .help = std::string(row.help)});
    } else if (row.type == FieldType::group) {
      addKeys(offers, scene, *row.children, key + ".");
    } else {
      const auto count = static_cast<int>(std::get<Vec4>(getValue(scene, key)).x);
      for (int i = 0; i < count; ++i) {
        if (i < kMostObjects || i == scene.pick.object)
          addKeys(offers, scene, *row.children, fmt::format("{}.{}.", key, i));
      }
    }
  }
}

/// Its label where the frame has that row. A matrix's label is a formula, and no name.
std::string titleOfRow(std::string_view id, const Readout& lines) {
  const auto line = std::ranges::find(lines, id, &Line::id);
  if (line != lines.end() && line->kind == Line::Kind::row && !line->label.empty()) return line->label;
  std::string words(id);
  std::ranges::replace(words, '_', ' ');
  return words;
}

/// Nothing where a word is missing. Lower is better.
std::optional<int> rankOf(const Offer& offer, const std::string& query) {
  const std::string title = lowerCase(offer.title);
  const std::string rest = lowerCase(offer.help) + " " + offer.name;
  int rank = title.ends_with(query) ? 0 : (title + rest).find(query) != std::string::npos ? 1 : 2;
  for (const std::string_view word : split(query, " ")) {
    if (title.find(word) != std::string::npos) continue;
    if (rest.find(word) == std::string::npos) return std::nullopt;
    rank += 3;
  }
  return rank;
}

}  // namespace

std::vector<Offer> offersOf(const Frame& frame, const Measurements& measured) {
  std::vector<Offer> offers;
  addKeys(offers, frame.scene, sceneFields(), "");
  for (const glsl::ShaderInput& input : measured.shaderInputs) {
    if (input.sourceIn(frame.scene.shaderInputs) != glsl::Source::own) continue;
    const std::string key = valueKeyOf(input);
    offers.push_back({.name = key, .title = titleOfKey(frame.scene, key), .help = "A uniform of the edited shader."});
  }
  for (const ReadoutInfo& info : allReadouts()) {
    offers.push_back({.kind = Offer::Kind::readout, .name = std::string(info.name), .title = std::string(info.title)});
    const Readout lines = linesOf(info.name, frame, measured);
    for (const std::string_view id : split(info.rows, " ")) {
      offers.push_back({.kind = Offer::Kind::row,
                        .name = fmt::format("{}.{}", info.name, id),
                        .title = fmt::format("{}{}{}", info.title, kTitleSeparator, titleOfRow(id, lines))});
    }
  }
  return offers;
}

std::vector<Offer> matching(const std::vector<Offer>& offers, std::string_view query) {
  const std::string wanted = lowerCase(trimmed(query));
  std::multimap<int, const Offer*> ranked;
  for (const Offer& offer : offers) {
    if (const std::optional<int> rank = rankOf(offer, wanted)) ranked.emplace(*rank, &offer);
  }
  std::vector<Offer> found;
  for (const auto& entry : ranked) found.push_back(*entry.second);
  return found;
}

std::string titleOfName(const std::string& name, const Frame& frame, const Measurements& measured) {
  const ReadoutInfo* info = findReadout(name);
  const Field* field = findField(name);
  if (info == nullptr || (field != nullptr && field->isValue() && name != info->name && !isQuantityName(name)))
    return titleOfKey(frame.scene, name);
  std::string title(info->title);
  if (name == info->name) return title;
  const Readout lines = linesOf(name, frame, measured);
  std::string_view separator = kTitleSeparator;
  for (const std::string_view id : split(std::string_view(name).substr(info->name.size() + 1), ",")) {
    title += std::string(std::exchange(separator, ", ")) + titleOfRow(id, lines);
  }
  return title;
}

}  // namespace pinhole::ui
