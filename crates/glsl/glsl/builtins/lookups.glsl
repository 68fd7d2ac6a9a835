// Texture lookups of ES 3.00, and the sampling that a device cannot do. `size` is in texels.

precision highp sampler2D;

vec2 divide_by_z(vec3 place) { return place.xy / place.z; }

vec2 divide_by_w(vec4 place) { return place.xy / place.w; }

// The half keeps an inexact exp2 from losing a texel.
vec2 level_size(vec2 size, int level) {
    return max(floor((size + 0.5) * exp2(-float(level))), 1.0);
}

vec2 texel_centre(ivec2 texel, vec2 size) { return (vec2(texel) + 0.5) / size; }

// Outside the texture, WebGL 2 gives zero.
vec4 fetch(sampler2D image, ivec2 texel, vec2 size) {
    vec2 place = texel_centre(texel, size);
    vec4 colour = texture2D(image, place);
    return place.x > 0.0 && place.y > 0.0 && place.x < 1.0 && place.y < 1.0 ? colour : vec4(0.0);
}

// The level at which the longer of two steps spans one texel.
float flat_level(vec2 across, vec2 up, vec2 size) {
    return log2(max(max(length(across * size), length(up * size)), 0.001));
}

// The same for a direction of about unit length. A face is two units wide.
float cube_level(vec3 across, vec3 up, vec2 size) {
    return log2(max(max(length(across), length(up)) * 0.5 * size.x, 0.001));
}

vec4 nearest_repeating(sampler2D image, vec2 place, vec2 size) {
    return texture2D(image, fract(place));
}

// Mixes the texels whose centres are at the corners of a box: left, bottom, right, top.
vec4 mix_corners(sampler2D image, vec4 box, vec2 weight) {
    return mix(mix(texture2D(image, box.xy), texture2D(image, box.zy), weight.x),
               mix(texture2D(image, box.xw), texture2D(image, box.zw), weight.x), weight.y);
}

vec4 linear_clamped(sampler2D image, vec2 place, vec2 size) {
    vec2 texel = place * size - 0.5, first = floor(texel);
    return mix_corners(image, vec4(first + 0.5, first + 1.5) / size.xyxy, texel - first);
}

vec4 linear_repeating(sampler2D image, vec2 place, vec2 size) {
    vec2 texel = fract(place) * size - 0.5, first = floor(texel);
    return mix_corners(image, fract(vec4(first + 0.5, first + 1.5) / size.xyxy), texel - first);
}
