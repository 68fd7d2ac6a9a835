#version 100
// The sine of evenly spaced angles: its size in 23 bits, high byte first, and its sign.

precision highp float;

#include "common/bytes.glsl"

uniform highp sampler2D indices;
uniform vec2 angles; // the first, and the stride
varying vec2 place;

void main() {
    float sine = sin(angles.x + TO_BYTE(texture2D(indices, place).r) * angles.y);
    // A byte at a time, so that nothing overflows a half float.
    float high = abs(sine) * 128.0, middle = fract(high) * 256.0, low = fract(middle) * 256.0;
    gl_FragColor = vec4(FROM_BYTE(floor(vec3(high, middle, low))), float(sine < 0.0));
}
