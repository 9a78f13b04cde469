// No lighting: the diffuse colour as it is.
in vec3 vColor;
in vec2 vUv;

uniform vec3 kd;
uniform sampler2D image;
uniform float opacity;

out vec4 fragColor;

void main() {
  vec3 tint = TEXTURED ? vColor * texture(image, vUv).rgb : vColor;
  fragColor = vec4(tint * kd, opacity);
}
