#pragma once

// What a chosen file is for.

namespace pinhole::ui {

/// From `save` on, it is written.
enum class Purpose {
  open,
  addModel,
  texture,
  font,
  save,
  saveScene,
  pack,
  handout,
  picture,
  publish,
  figure,
  handIn,
  studentsCopy
};

/// Of a file that is written.
inline const char* endingOf(Purpose purpose) {
  if (purpose == Purpose::handout || purpose == Purpose::publish) return ".html";
  if (purpose == Purpose::figure) return ".svg";
  return purpose == Purpose::picture ? ".png" : ".json";
}

}  // namespace pinhole::ui
