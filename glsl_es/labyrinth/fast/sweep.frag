#version 100
// Second pass of the fast labyrinth: a summary of each cell's row.

precision mediump float;

#include "labyrinth/fast/sweep.glsl"

void main() {
    vec4 total = sweep();
    gl_FragColor = vec4(total.rgb, FROM_BYTE(total.a));
}
