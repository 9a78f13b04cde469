#pragma once

#include <type_traits>

#include "scene/fields.h"

// Makes rows of the field table from pointers to members: the member's type decides the row's type and accessors.

namespace pinhole::rows {

template <class T>
struct Unwrapped {
  using Type = T;
};
template <class T>
struct Unwrapped<Auto<T>> {
  using Type = T;
};

template <class T>
constexpr bool kIsAuto = !std::is_same_v<T, typename Unwrapped<T>::Type>;
template <class T>
constexpr bool kIsHeldAsItIs = std::is_same_v<T, bool> || std::is_same_v<T, std::string> || std::is_same_v<T, Mat4>;
template <class T>
constexpr bool kIsScalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
Value toValue(const T& from) {
  if constexpr (kIsAuto<T>) {
    return from ? toValue(*from) : Value();
  } else if constexpr (kIsHeldAsItIs<T>) {
    return from;
  } else if constexpr (kIsScalar<T>) {
    return Vec4(static_cast<double>(from), 0, 0, 0);
  } else {
    Vec4 numbers(0);
    for (int i = 0; i < T::length(); ++i) numbers[i] = from[i];
    return numbers;
  }
}

template <class T>
T fromValue(const Value& value) {
  if constexpr (kIsAuto<T>) {
    return std::holds_alternative<std::monostate>(value) ? T() : T(fromValue<typename T::value_type>(value));
  } else if constexpr (kIsHeldAsItIs<T>) {
    return std::get<T>(value);
  } else if constexpr (kIsScalar<T>) {
    return static_cast<T>(std::get<Vec4>(value).x);
  } else {
    return T(std::get<Vec4>(value));
  }
}

template <class Part, class T>
Part partOf(T Part::*);
template <class Part, class T>
Part partOf(T (*)(const Part&));

template <auto Access>
using PartOf = decltype(partOf(Access));
template <auto Access>
using TypeOf = std::remove_cvref_t<std::invoke_result_t<decltype(Access), const PartOf<Access>&>>;

template <auto Access>
Field readable(std::string_view key, std::string_view label, std::string_view help, const FieldOptions& options) {
  using T = typename Unwrapped<TypeOf<Access>>::Type;
  Field field{options, key, label, help};
  field.takesAuto = kIsAuto<TypeOf<Access>>;
  field.integer = std::is_same_v<T, int>;
  if constexpr (std::is_same_v<T, bool>) {
    field.type = FieldType::toggle;
  } else if constexpr (std::is_enum_v<T>) {
    field.type = FieldType::choice;
  } else if constexpr (std::is_same_v<T, std::string>) {
    if (field.type != FieldType::source) field.type = FieldType::text;
  } else if constexpr (std::is_same_v<T, Mat4>) {
    field.type = FieldType::matrix;
    field.count = 16;
  } else if constexpr (!kIsScalar<T>) {
    field.count = T::length();
  }
  field.get = [](const void* part) { return toValue(std::invoke(Access, *static_cast<const PartOf<Access>*>(part))); };
  return field;
}

/// A stored member.
template <auto Member>
Field row(std::string_view key, std::string_view label, std::string_view help, const FieldOptions& options = {}) {
  Field field = readable<Member>(key, label, help, options);
  field.set = [](void* part, const Value& value) {
    static_cast<PartOf<Member>*>(part)->*Member = fromValue<TypeOf<Member>>(value);
  };
  return field;
}

/// A value worked out from other members by `Get`, and written back to them by `Set`.
template <auto Get, auto Set>
Field derived(std::string_view key, std::string_view label, std::string_view help, const FieldOptions& options = {}) {
  Field field = readable<Get>(key, label, help, options);
  field.derived = true;
  field.set = [](void* part, const Value& value) {
    Set(*static_cast<PartOf<Get>*>(part), fromValue<TypeOf<Get>>(value));
  };
  return field;
}

/// A member that is a struct with the given rows.
template <auto Member>
Field group(std::string_view key, std::string_view label, std::vector<Field> children) {
  static const std::vector<Field> kept = std::move(children);
  Field field{{.type = FieldType::group}, key, label};
  field.children = &kept;
  field.child = [](void* part, std::size_t) -> void* { return &(static_cast<PartOf<Member>*>(part)->*Member); };
  return field;
}

/// A member that is a vector of at most `most` structs with the given rows.
template <auto Member>
Field list(std::string_view key, std::string_view label, std::size_t most, std::vector<Field> children) {
  static const std::vector<Field> kept = std::move(children);
  using Part = PartOf<Member>;
  Field field{{.min = 0, .max = static_cast<double>(most), .type = FieldType::list}, key, label};
  field.integer = true;
  field.children = &kept;
  field.child = [](void* part, std::size_t index) -> void* { return &(static_cast<Part*>(part)->*Member)[index]; };
  field.get = [](const void* part) { return toValue((static_cast<const Part*>(part)->*Member).size()); };
  field.set = [](void* part, const Value& value) {
    (static_cast<Part*>(part)->*Member).resize(fromValue<std::size_t>(value));
  };
  return field;
}

}  // namespace pinhole::rows
