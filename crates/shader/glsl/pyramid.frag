// One level of glslViewer's convolution pyramid, which fills a picture's transparent parts from
// their edges. The kernels are from Farbman, Fattal and Lischinski, "Convolution Pyramids", 2011.

precision mediump float;
uniform vec2 u_resolution;
uniform sampler2D pyramidFiner; // on the way down the level above; on the way up this one
uniform sampler2D pyramidCoarser, pyramidBottom;

// Offsets are counted in `texels` of this level. What lies outside the picture adds nothing.
vec4 weighted(sampler2D level, vec2 offset, float texels, vec3 kernel) {
    vec2 place = (gl_FragCoord.xy + offset * texels) / u_resolution, away = abs(offset);
    vec2 weights = mix(mix(kernel.xx, kernel.yy, min(away, 1.0)), kernel.zz, max(away - 1.0, 0.0));
    bool isInside = place.x > 0.0 && place.y > 0.0 && place.x < 1.0 && place.y < 1.0;
    return isInside ? texture2D(level, place) * weights.x * weights.y : vec4(0.0);
}

void main() {
    const vec3 wide = vec3(1.0334, 0.6836, 0.1507), narrow = vec3(0.7753, 0.0312, 0.0);
    // The pyramid turns round at the first level that is under four texels across.
    bool isLowest = min(u_resolution.x, u_resolution.y) < 8.0;
    vec4 sum = vec4(0.0);
    for (float y = -2.0; y <= 2.0; y++) {
        for (float x = -2.0; x <= 2.0; x++) {
            vec2 offset = vec2(x, y);
#ifdef ON_THE_WAY_UP
            sum += weighted(pyramidFiner, offset, 1.0, narrow) + 0.027 * (isLowest
                ? weighted(pyramidBottom, offset, 2.0, wide) : weighted(pyramidCoarser, offset, 2.0, wide));
#else
            sum += weighted(pyramidFiner, offset, 0.5, wide);
#endif
        }
    }
    gl_FragColor = sum.a == 0.0 ? vec4(0.0) : vec4(sum.rgb / sum.a, 1.0);
}
