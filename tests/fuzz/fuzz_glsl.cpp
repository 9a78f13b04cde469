#include <algorithm>

#include "glsl/preprocessor.h"
#include "glsl/program_source.h"
#include "platform/errors.h"
#include "require.h"

// Any text as a shader is refused with its line, or gives every copy of the program. No loop reaches a driver
// unguarded.

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace pinhole;
  const std::string text(reinterpret_cast<const char*>(data), size);
  const std::size_t choice = size % 7;
  const ShaderVariant variant{.cutout = true,
                              .twoSided = true,
                              .copy = static_cast<ShaderCopy>(choice % 5 * (choice < 5 ? 1 : 0)),
                              .variable = choice == 5   ? "pixel.N"
                                          : choice == 6 ? "point.N"
                                                        : ""};
  try {
    const ProgramSource program =
        programSource(shadersOf(ShadingMode::unlit), variant, {{"unlit.vert", text}, {"unlit.frag", text}}, true);
    const glsl::Tokens tokens = glsl::preprocess(program.vertex.text).tokens;
    const bool loops = std::ranges::any_of(
        tokens, [](const glsl::Token& token) { return token.text == "for" || token.text == "while"; });
    const bool includesBuiltIn = text.find("#include") != std::string::npos;
    require(loops == program.vertexLoops || includesBuiltIn, "loops are guarded");
    std::vector<glsl::Slot> slots(size / sizeof(glsl::Slot));
    std::copy_n(data, slots.size() * sizeof(glsl::Slot), reinterpret_cast<std::uint8_t*>(slots.data()));
    if (program.recording.origins.empty()) return 0;
    for (const glsl::VariableValue& value : program.recording.read(slots).values)
      require(!value.text().empty(), "values read");
  } catch (const InputError& error) {
    require(std::string_view(error.what()).find(':') != std::string_view::npos, "a fault has its place");
  }
  return 0;
}
