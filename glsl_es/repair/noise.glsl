// Four random numbers for a point, in half floats. Each lookup is steered by the one before it.
// Every sum of texels stays below 1024, where a half float can still name a texel's centre.

vec4 texel(sampler2D random, vec2 place) {
    return texture2D(random, (place + 0.5) / 256.0);
}

// The point is `rest + cells`, of which `cells` is whole. `start` is a texel to count from.
vec4 stirred(sampler2D random, vec2 rest, vec2 cells, vec2 start) {
    vec2 eighths = fract(rest) * 8.0;
    vec2 cell = mod(floor(rest), 256.0) + mod(cells, 256.0);
    vec4 coarse = texel(random, mod(cell + start, 256.0) + floor(eighths) * vec2(37.0, 59.0));
    return texel(random, floor(coarse.xz * 255.0 + 0.5) + floor(fract(eighths) * 256.0));
}

vec4 noise_at(sampler2D random, T rest, T cells, float variant) {
    vec2 start = vec2(variant);
#if SIZE == 1
    float row = floor(mod(mod(floor(rest), 1024.0) + cells, 1024.0) / 256.0);
    vec4 bytes = stirred(random, vec2(rest, row), vec2(cells, 0.0), start);
#elif SIZE == 2
    vec4 bytes = stirred(random, rest, cells, start);
#else
    start = floor(stirred(random, rest.xy, cells.xy, start).xz * 255.0 + 0.5);
#if SIZE == 3
    vec4 bytes = stirred(random, vec2(rest.z, 0.0), vec2(cells.z, 0.0), start);
#else
    vec4 bytes = stirred(random, rest.zw, cells.zw, start);
#endif
#endif
    // A second byte fills the steps of the first, for shaders that pick one cell in a thousand.
    return min(bytes * (255.0 / 256.0) + bytes.wxyz / 256.0, 0.9995);
}
