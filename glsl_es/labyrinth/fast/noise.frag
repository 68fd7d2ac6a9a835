#version 100
// This driver's random field, a texel a cell, as (random - 0.5) * 2^24 with red the high byte.

precision highp float;

#include "common/bytes.glsl"
#include "labyrinth/fast/hash.glsl"

uniform vec2 cellCount;
varying vec2 place;

void main() {
    float fixedPoint = (hashedRandom(floor(place * cellCount) + 0.5) - 0.5) * 16777216.0;
    vec3 leading = floor(fixedPoint / vec3(65536.0, 256.0, 1.0));
    gl_FragColor = vec4(FROM_BYTE(leading - 256.0 * vec3(0.0, leading.xy)), 1.0);
}
