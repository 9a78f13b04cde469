// sRGB spends more of its 256 steps on dark tones. Pinhole encodes the colour last, after main.
vec3 encodeSrgb(vec3 color) {
  vec3 linear = clamp(color, 0.0, 1.0);
  vec3 encoded = mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
  return encoded;
}

// The sampler decodes each texel before it filters. This is for the mistake of decoding afterwards.
vec4 decodeSrgb(vec4 texel) {
  vec3 c = texel.rgb;
  return vec4(mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045))), texel.a);
}
