// Writes, as three bytes, the number that a vertex with an unfinished loop reports.
flat in int pinhole_report;

out vec4 fragColor;

void main() {
  fragColor = vec4((ivec3(pinhole_report) >> ivec3(0, 8, 16)) & 255, 255) / 255.0;
}
