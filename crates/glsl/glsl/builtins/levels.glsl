// A lookup at a chosen mipmap level, without GL_EXT_shader_texture_lod. Derivatives tell which
// level the device would choose, and a bias makes up the difference.
//
// No bias can lift a coordinate that is the same at every pixel, so each pixel is nudged by a small
// fraction of a texel, one way or the other.

precision highp sampler2D;
precision highp samplerCube;

vec2 nudge(vec2 pixel, float level, vec2 size) {
    return (mod(floor(pixel), 2.0) - 0.5) * min(exp2(level) / size, 1.0) / 256.0;
}

float bias(float level, float across, float up) {
    return level <= 0.0 ? -100.0 : level - log2(max(max(across, up), 0.0001));
}

vec4 flat_at_level(sampler2D image, vec2 place, float level, vec2 size) {
    place += nudge(gl_FragCoord.xy, level, size);
    vec2 across = dFdx(place) * size, up = dFdy(place) * size;
    return texture2D(image, place, bias(level, length(across), length(up)));
}

vec4 cube_at_level(samplerCube image, vec3 direction, float level, vec2 size) {
    vec3 reach = abs(direction);
    direction /= max(reach.x, max(reach.y, reach.z));
    direction += nudge(gl_FragCoord.xy, level, size).xyx;
    float across = length(dFdx(direction)), up = length(dFdy(direction));
    return textureCube(image, direction, bias(level, across * 0.5 * size.x, up * 0.5 * size.x));
}
