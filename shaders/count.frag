// Blended additively, this counts a pixel's fragments in steps of an 8-bit channel.
out vec4 fragColor;

void main() {
  fragColor = vec4(1.0 / 255.0);
}
