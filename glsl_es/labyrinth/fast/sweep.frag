#version 100
// Second pass of the fast labyrinth: a summary of each cell's row.

precision mediump float;

#include "labyrinth/fast/sweep.glsl"

void main() {
    vec4 total = sweep();
    float best = max(max(total.r, total.g), total.b);
    gl_FragColor = vec4(best, best, middleWins(total) ? total.b : 0.0, FROM_BYTE(total.a));
}
