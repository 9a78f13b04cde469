#include "overlay/caption.h"

#include "pipeline/autos.h"
#include "scene/references.h"

namespace pinhole {

namespace {

constexpr const char* kNoValue = "–";

std::string valueOfKey(const Field& field, std::string_view key, const Frame& frame) {
  try {
    Value value = getValue(frame.scene, key);
    if (std::holds_alternative<std::monostate>(value) && field.type != FieldType::text) value = autoValueOf(frame, key);
    if (const auto* numbers = std::get_if<Vec4>(&value)) return listedNumbers({&numbers->x, &numbers->x + field.count});
    Patch shown{{std::string(key), value}};
    dropFolders(shown);
    return formatValue(field, shown.front().value);
  } catch (const BadValue&) {  // The scene has no such element.
    return kNoValue;
  }
}

std::optional<std::string> liveValue(std::string_view name, const Frame& frame, const Measurements& measured,
                                     const Hold& hold) {
  if (const auto quantity = quantityOf(name, frame, measured, hold)) return quantity->text();
  if (isQuantityName(name)) return hold.coversQuantity(name) ? "?" : kNoValue;
  const Field* field = findField(name);
  if (field == nullptr || field->type == FieldType::group) return std::nullopt;
  return hold.numbers || hold.coversKey(name) ? "?" : valueOfKey(*field, name, frame);
}

}  // namespace

std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured,
                           const Hold& hold) {
  return withQuotesReplaced(caption, [&](std::string_view name) { return liveValue(name, frame, measured, hold); });
}

}  // namespace pinhole
