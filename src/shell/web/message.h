#pragma once

// Carries plain C++ values between the page's module and a worker's. Both are built together, so a value's bytes mean
// the same in each, and an aggregate is taken apart member by member with no code of its own.

#include <emscripten/val.h>

#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "scene/scene.h"

namespace pinhole::web {

namespace detail {

/// A message is a JavaScript list of byte arrays: one for each run of at least this size, and last one for all others.
constexpr std::size_t kLongRun = 4096;

template <class T, template <class...> class Template>
constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
constexpr bool kIs<Template<Arguments...>, Template> = true;

/// Sent as its bytes. An aggregate whose members have constructors may hold an ElementId, and is taken apart.
template <class T>
concept Flat = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::ranges::view<T> &&
               (std::is_trivially_default_constructible_v<T> || !std::is_aggregate_v<T>);
template <class T>
concept Resizable = requires(T list) {
  list.resize(0);
};
template <class T>
concept FlatArray = Resizable<T> && std::ranges::contiguous_range<T> && Flat<typename T::value_type>;

inline emscripten::val viewOf(const void* data, std::size_t size) {
  return emscripten::val(emscripten::typed_memory_view(size, static_cast<const std::uint8_t*>(data)));
}

class Writer {
 public:
  template <class T>
  void write(const T& value) {
    if constexpr (std::is_same_v<T, ElementId>) {
      return;  // Each module counts its own.
    } else if constexpr (Flat<T>) {
      bytes(&value, sizeof value);
    } else if constexpr (FlatArray<T>) {
      write(value.size());
      bytes(value.data(), value.size() * sizeof(typename T::value_type));
    } else if constexpr (kIs<T, std::optional>) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (kIs<T, std::shared_ptr>) {
      // What is shared is sent once, and known by its address after that.
      write(reinterpret_cast<std::uintptr_t>(value.get()));
      if (value && !std::exchange(sent_[value.get()], true)) write(*value);
    } else if constexpr (kIs<T, std::variant>) {
      write(value.index());
      std::visit([&](const auto& held) { write(held); }, value);
    } else if constexpr (Resizable<T> || requires { typename T::key_type; }) {
      write(value.size());
      for (const auto& element : value) write(element);
    } else {
      const auto& [... members] = value;
      (write(members), ...);
    }
  }

  emscripten::val finish() {
    append(shortRuns_.data(), shortRuns_.size());
    return parts_;
  }

 private:
  void append(const void* data, std::size_t size) {
    parts_.call<void>("push", viewOf(data, size).call<emscripten::val>("slice"));
  }
  void bytes(const void* data, std::size_t size) {
    if (size >= kLongRun) return append(data, size);
    shortRuns_.append(static_cast<const char*>(data), size);
  }

  emscripten::val parts_ = emscripten::val::array();
  std::string shortRuns_;
  std::map<const void*, bool> sent_;
};

class Reader {
 public:
  explicit Reader(emscripten::val parts) : parts_(std::move(parts)) {
    const auto last = parts_.call<emscripten::val>("pop");
    shortRuns_.resize(last["length"].as<std::size_t>());
    viewOf(shortRuns_.data(), shortRuns_.size()).call<void>("set", last);
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, ElementId>) {
      return;  // Each module counts its own.
    } else if constexpr (Flat<T>) {
      bytes(&value, sizeof value);
    } else if constexpr (FlatArray<T>) {
      value.resize(next<std::size_t>());
      bytes(value.data(), value.size() * sizeof(typename T::value_type));
    } else if constexpr (kIs<T, std::optional>) {
      value.reset();
      if (next<bool>()) value = next<typename T::value_type>();
    } else if constexpr (kIs<T, std::shared_ptr>) {
      using Element = std::remove_const_t<typename T::element_type>;
      const auto address = next<std::uintptr_t>();
      std::shared_ptr<void>& known = received_[address];
      if (address != 0 && !known) known = std::make_shared<Element>(next<Element>());
      value = std::static_pointer_cast<Element>(known);
    } else if constexpr (kIs<T, std::variant>) {
      readAlternative(value, next<std::size_t>());
    } else if constexpr (Resizable<T>) {
      value.resize(next<std::size_t>());
      for (auto& element : value) read(element);
    } else if constexpr (requires { typename T::key_type; }) {
      value.clear();
      for (auto count = next<std::size_t>(); count > 0; --count) {
        if constexpr (requires { typename T::mapped_type; }) {
          value.insert(next<std::pair<typename T::key_type, typename T::mapped_type>>());
        } else {
          value.insert(next<typename T::key_type>());
        }
      }
    } else {
      auto& [... members] = value;
      (read(members), ...);
    }
  }

  template <class... Held>
  void readAlternative(std::variant<Held...>& value, std::size_t index) {
    const std::variant<Held...> blanks[]{Held{}...};
    value = blanks[index];
    std::visit([&](auto& held) { read(held); }, value);
  }

  void bytes(void* data, std::size_t size) {
    if (size >= kLongRun) return viewOf(data, size).call<void>("set", parts_.call<emscripten::val>("shift"));
    if (size > 0) std::memcpy(data, shortRuns_.data() + std::exchange(taken_, taken_ + size), size);
  }

  emscripten::val parts_;
  std::string shortRuns_;
  std::size_t taken_ = 0;
  std::map<std::uintptr_t, std::shared_ptr<void>> received_;
};

}  // namespace detail

template <class T>
emscripten::val toMessage(const T& value) {
  detail::Writer writer;
  writer.write(value);
  return writer.finish();
}

/// Uses the message up.
template <class T>
T fromMessage(emscripten::val message) {
  return detail::Reader(std::move(message)).next<T>();
}

}  // namespace pinhole::web
