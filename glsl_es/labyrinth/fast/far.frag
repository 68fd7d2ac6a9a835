#version 100
// Sweeps the ends of a line that has more cells than one pass can read.

precision mediump float;

#include "labyrinth/fast/sweep.glsl"

void main() {
    vec4 total = sweep();
    gl_FragColor = vec4(total.rgb, FROM_BYTE(total.a));
}
