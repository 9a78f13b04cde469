#include "scene/shader_migration.h"

#include <algorithm>
#include <set>

#include "embedded/embedded.h"
#include "scene/value.h"

namespace pinhole {

namespace {

/// One of format 1's shaders, with its includes written out.
class Expansion {
 public:
  Expansion(const std::string& file, const ShaderEdits& edits) : edits_(edits) { append(file); }

  bool edited() const {
    return std::ranges::any_of(included_, [&](const std::string& file) { return edits_.contains(file); });
  }

  /// Format 1's shaders did for themselves all that Pinhole now adds, and had one more constant.
  std::string text(bool flat) const {
    // What is added goes last where it can, so that the lines keep their numbers.
    const std::string constant = std::string("const bool FLAT = ") + (flat ? "true" : "false") + ";\n";
    return (text_.find("FLAT") != std::string::npos ? constant : "") + text_ + "#pragma as_written\n";
  }

 private:
  std::optional<std::string_view> textOf(const std::string& file) const {
    if (const auto edit = edits_.find(file); edit != edits_.end()) return edit->second;
    const auto builtin = embeddedFiles().find("shaders/format1/" + file);
    return builtin == embeddedFiles().end() ? std::nullopt : std::optional(builtin->second);
  }

  void append(const std::string& file) {
    if (!included_.insert(file).second) return;
    for (std::string_view rest = textOf(file).value_or(""); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      const auto words = split(line, "\"");
      if (trimmed(line).starts_with("#include") && words.size() > 1 && textOf(std::string(words[1]))) {
        append(std::string(words[1]));
      } else {
        text_.append(line).append("\n");  // An include that names no file stays, to be reported as before.
      }
    }
  }

  const ShaderEdits& edits_;
  std::set<std::string> included_;
  std::string text_;
};

}  // namespace

void migrateFormat1Shaders(ShaderEdits& edits) {
  // The files that share varyings, and so are replaced together.
  const std::vector<std::vector<std::string>> families{
      {"phong.vert", "phong.frag"}, {"gouraud.vert", "gouraud.frag"}, {"unlit.vert", "unlit.frag", "wireframe.frag"}};
  ShaderEdits migrated;
  for (const auto& family : families) {
    if (std::ranges::none_of(family, [&](const std::string& file) { return Expansion(file, edits).edited(); }))
      continue;
    for (const std::string& file : family) migrated[file] = Expansion(file, edits).text(false);
  }
  if (migrated.contains("gouraud.vert")) migrated["flat.vert"] = Expansion("gouraud.vert", edits).text(true);
  edits = std::move(migrated);
}

int migrateFormat1ShaderIndex(int index, ShadingMode mode) {
  // After the pair came surface.glsl, now in the fragment shader; then vertex.glsl, now in the vertex shader, and
  // lighting.glsl or wire.glsl, which is now the third file.
  if (index <= 2) return std::min(index, 1);
  if (mode == ShadingMode::unlit) return 0;
  const bool vertexComesFirst = mode == ShadingMode::flat || mode == ShadingMode::gouraud;
  return (index == 3) == vertexComesFirst ? 0 : 2;
}

}  // namespace pinhole
