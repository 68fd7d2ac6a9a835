// Four random numbers for a point, in half floats. The point is `rest + cells`, and `cells` is whole.

// Exact for any whole place that a half float holds.
vec4 texel(sampler2D random, vec2 place) {
    return texture2D(random, fract(place / 256.0) + 0.5 / 256.0);
}

vec4 in_plane(sampler2D random, vec2 rest, vec2 cells) {
#if IS_WHOLE
    return texel(random, rest + cells);
#else
    // One lookup for each eighth of a cell steers another, for the place within that.
    vec2 eighths = fract(rest) * 8.0;
    vec4 coarse = texel(random, floor(rest) + cells + floor(eighths) * vec2(37.0, 59.0));
    return texture2D(random, coarse.xz + fract(eighths));
#endif
}

vec4 noise_at(sampler2D random, T rest, T cells, float variant) {
#if SIZE == 1
    // Four rows of the texture, end to end.
    float row = floor(fract((floor(rest) + cells) / 1024.0) * 4.0);
    vec4 bytes = in_plane(random, vec2(rest, row), vec2(cells, variant));
#elif SIZE == 2
    vec4 bytes = in_plane(random, rest, cells + variant);
#else
    vec2 start = floor(in_plane(random, rest.xy, cells.xy + variant).xz * 255.0 + 0.5);
#if SIZE == 3
    vec4 bytes = in_plane(random, vec2(rest.z, 0.0), vec2(cells.z, 0.0) + start);
#else
    vec4 bytes = in_plane(random, rest.zw, cells.zw + start);
#endif
#endif
    // A second byte fills the steps of the first, for shaders that pick one cell in a thousand.
    return bytes * (254.5 / 256.0) + bytes.wxyz / 256.0;
}
