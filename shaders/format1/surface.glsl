// What every fragment shader is given. Names in capitals are constants that Pinhole sets for each material.

in vec3 vUv;
in vec3 vColor;

uniform sampler2D image;
uniform float opacity;

layout(location = 0) out vec4 fragColor;

// Texel times vertex colour, which multiplies ka and kd; and in alpha the opacity.
vec4 tint() {
  vec4 result = vec4(COLORED ? vColor : vec3(1.0), opacity);
  if (TEXTURED) {
    vec4 texel = texture(image, AFFINE ? vUv.xy / vUv.z : vUv.xy);
    if (CUTOUT && texel.a < 0.5) discard;
    result *= vec4(texel.rgb, CUTOUT ? 1.0 : texel.a);
  }
  return result;
}
