// Gouraud and flat shading: the colours arrive already lit.
in vec3 vAmbientDiffuse, vSpecular, vColor;
in vec2 vUv;

uniform sampler2D image;
uniform float opacity;

out vec4 fragColor;

void main() {
  vec3 tint = TEXTURED ? vColor * texture(image, vUv).rgb : vColor;
  fragColor = vec4(tint * vAmbientDiffuse + vSpecular, opacity);
}
