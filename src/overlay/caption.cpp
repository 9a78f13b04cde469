#include "overlay/caption.h"

#include "pipeline/autos.h"
#include "scene/patch.h"

namespace pinhole {

namespace {

constexpr const char* kNoValue = "–";

std::optional<std::string> liveValue(std::string_view name, const Frame& frame, const Measurements& measured,
                                     const Hold& hold) {
  if (const auto quantity = quantityOf(name, frame, measured, hold)) return withMinusSigns(quantity->text());
  if (isQuantityName(name)) return hold.coversQuantity(name) ? "?" : kNoValue;
  const Field* field = findField(name);
  if (field == nullptr || field->type == FieldType::group) return std::nullopt;
  if (hold.numbers || hold.coversKey(name)) return "?";
  const bool isUsersText = field->type == FieldType::source || (field->type == FieldType::text && !field->derived);
  const std::string text = valueOfKey(*field, name, frame);
  return isUsersText ? text : withMinusSigns(text);
}

}  // namespace

std::string valueOfKey(const Field& field, std::string_view key, const Frame& frame) {
  try {
    if (field.type == FieldType::matrix) return Quantity{.value = matrixInUse(frame, key)}.text();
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

Markup captionOf(std::string_view caption, const Frame& frame, const Measurements& measured, const Hold& hold) {
  return parseMarkup(caption, [&](std::string_view name) { return liveValue(name, frame, measured, hold); });
}

std::string withLiveValues(std::string_view caption, const Frame& frame, const Measurements& measured,
                           const Hold& hold) {
  return plainTextOf(captionOf(caption, frame, measured, hold));
}

}  // namespace pinhole
