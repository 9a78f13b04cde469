#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "gl/objects.h"

// Framebuffers.

namespace pinhole::gl {

struct TargetFormat {
  glm::ivec2 size{1};
  int depthBits = 0;     ///< 0, 16, 24, or 32 for floating point.
  bool stencil = false;  ///< Not to be had with 16 bits.
  bool multisampled = false;
  bool depthOnly = false;
  bool words = false;  ///< Each pixel is four unsigned 32-bit integers, and is cleared to zeros.

  bool operator==(const TargetFormat&) const = default;
};

/// Somewhere to draw. After `resolve()` its colour is a texture, and so is its depth unless it is multisampled.
class Target {
 public:
  /// Throws Error where the GPU cannot make it.
  explicit Target(const TargetFormat& format);

  const TargetFormat& format() const { return format_; }
  const Texture& color() const { return color_; }
  const Texture& depth() const { return depth_; }
  GLuint framebuffer() const { return framebuffer_.name(); }

  /// Binds it for drawing, with the viewport over all of it and no texture on any unit, and clears it. A `scissor`, as
  /// x, y, width and height, stays on afterwards. `depth` is for a target with no colour; the others get 1.
  void begin(const glm::vec4& color, const std::optional<glm::ivec4>& scissor = {}, float depth = 1) const;
  /// Goes on drawing into it, after another target of the same size.
  void resume() const;
  /// Averages a multisampled target's samples into its colour, and drops them.
  void resolve() const;

  /// RGBA rows from the bottom up.
  std::vector<std::uint8_t> read(glm::ivec2 corner, glm::ivec2 size) const;

  /// The same for a target of words.
  std::vector<std::array<std::uint32_t, 4>> readWords(glm::ivec2 corner, glm::ivec2 size) const;
  /// Copies one pixel of the bound target into this one, which has the same format.
  void takePixel(glm::ivec2 from, glm::ivec2 to) const;

  /// Copies it, unfiltered, to a rectangle of another framebuffer, within that one's scissor.
  void blit(GLuint framebuffer, glm::ivec2 corner, glm::ivec2 size) const;

 private:
  struct Samples {
    Object<Kind::framebuffer> framebuffer;
    Object<Kind::renderbuffer> color;
    Object<Kind::renderbuffer> depth;
  };

  TargetFormat format_;
  Object<Kind::framebuffer> framebuffer_;
  Texture color_;
  Texture depth_;
  std::optional<Samples> samples_;
};

/// The target in `slot`, made anew only if its format differs.
const Target& ensure(std::optional<Target>& slot, const TargetFormat& format);

}  // namespace pinhole::gl
