#include "gl/target.h"

#include <array>
#include <string>

#include "gl/context.h"
#include "gl/state.h"

namespace pinhole::gl {

namespace {

constexpr int kSamples = 4;  // The most that ES 3.0 guarantees.

struct DepthFormat {
  GLenum internal;
  GLenum format;
  GLenum type;
  GLenum attachment;
};

DepthFormat depthFormatOf(const TargetFormat& target) {
  if (target.depthBits == 16) return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, GL_DEPTH_ATTACHMENT};
  const bool fixed = target.depthBits == 24;
  if (!target.stencil) {
    return fixed ? DepthFormat{GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, GL_DEPTH_ATTACHMENT}
                 : DepthFormat{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_DEPTH_ATTACHMENT};
  }
  return fixed ? DepthFormat{GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, GL_DEPTH_STENCIL_ATTACHMENT}
               : DepthFormat{GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
                             GL_DEPTH_STENCIL_ATTACHMENT};
}

}  // namespace

Target::Target(const TargetFormat& format) : format_(format) {
  const int width = format.size.x;
  const int height = format.size.y;
  const auto require = [&](bool possible) {
    if (possible) return;
    takeError();
    throw Error("the GPU cannot draw a picture of " + std::to_string(width) + "x" + std::to_string(height) +
                "; its largest side is " + std::to_string(largestTarget()));
  };
  require(width <= largestTarget() && height <= largestTarget());
  const DepthFormat depth = depthFormatOf(format);
  const auto attachTexture = [&](const Texture& texture, const DepthFormat& as) {
    bindTexture(texture, GL_NEAREST, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(as.internal), width, height, 0, as.format, as.type, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, as.attachment, GL_TEXTURE_2D, texture.name(), 0);
    bindToUnit(0, 0);
  };
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  if (format.depthOnly) {
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(none);
  } else if (format.words) {
    attachTexture(color_, {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_COLOR_ATTACHMENT0});
  } else {
    attachTexture(color_, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0});
  }
  if (format.depthBits > 0 && !format.multisampled) attachTexture(depth_, depth);
  require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
  if (!format.multisampled) return;

  const auto attachSamples = [&](const Object<Kind::renderbuffer>& buffer, GLenum internal, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, kSamples, internal, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
  };
  samples_ = Samples{};
  glBindFramebuffer(GL_FRAMEBUFFER, samples_->framebuffer.name());
  attachSamples(samples_->color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  if (format.depthBits > 0) attachSamples(samples_->depth, depth.internal, depth.attachment);
  require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
}

void Target::resume() const {
  glBindFramebuffer(GL_FRAMEBUFFER, samples_ ? samples_->framebuffer.name() : framebuffer_.name());
}

void Target::begin(const glm::vec4& color, const std::optional<glm::ivec4>& scissor, float depth) const {
  // WebGL refuses to draw into a texture that a sampler could read.
  for (int unit = 0; unit < kTextureUnits; ++unit) bindToUnit(unit, 0);
  resume();
  glViewport(0, 0, format_.size.x, format_.size.y);
  (scissor ? glEnable : glDisable)(GL_SCISSOR_TEST);
  if (scissor) glScissor(scissor->x, scissor->y, scissor->z, scissor->w);
  apply({});
  glClearColor(color.x, color.y, color.z, color.w);
  if (format_.depthOnly) {
    glClearBufferfv(GL_DEPTH, 0, &depth);
  } else if (format_.words) {
    glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
    glClear(GL_DEPTH_BUFFER_BIT);
  } else {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  }
}

void Target::resolve() const {
  if (!samples_) return;
  const glm::ivec2 size = format_.size;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, samples_->framebuffer.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  if (!isEs()) return;  // Core 3.3 lacks the call, which spares a tiled GPU writing the samples to memory.
  constexpr std::array<GLenum, 3> kAttachments{GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};
  glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, kAttachments.size(), kAttachments.data());
}

std::vector<std::uint8_t> Target::read(glm::ivec2 corner, glm::ivec2 size) const {
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(size.x) * size.y * 4);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

std::vector<std::array<std::uint32_t, 4>> Target::readWords(glm::ivec2 corner, glm::ivec2 size) const {
  std::vector<std::array<std::uint32_t, 4>> pixels(static_cast<std::size_t>(size.x) * size.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, pixels.data());
  return pixels;
}

void Target::takePixel(glm::ivec2 from, glm::ivec2 to) const {
  glActiveTexture(GL_TEXTURE0 + kTextureUnits - 1);  // Unit 0 may hold the texture of what is being drawn.
  glBindTexture(GL_TEXTURE_2D, color_.name());
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, to.x, to.y, from.x, from.y, 1, 1);
  bindToUnit(kTextureUnits - 1, 0);
}

void Target::blit(GLuint framebuffer, glm::ivec2 corner, glm::ivec2 size) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glBlitFramebuffer(0, 0, format_.size.x, format_.size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

const Target& ensure(std::optional<Target>& slot, const TargetFormat& format) {
  if (!slot || slot->format() != format) slot.emplace(format);
  return *slot;
}

}  // namespace pinhole::gl
