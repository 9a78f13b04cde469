// Writes the four words that an instrumented vertex shader reports.
flat in uvec4 pinhole_report;

out uvec4 slot;

void main() {
  slot = pinhole_report;
}
