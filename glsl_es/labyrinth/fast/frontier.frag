#version 100
// First pass of the fast labyrinth, a texel a cell: which cells touch a wall and are none?
// For the flood that is the whole step. Otherwise it writes the input of sweep.glsl.

precision mediump float;

#include "common/fast/stencil.glsl"

uniform mediump sampler2D cells; // lowp may be fixed point, whose steps of 1/256 lose bytes

#define RED(place) texture2D(cells, place).r

void main() {
    vec4 cell = texture2D(cells, here);
    float touching = float(RED(east) + RED(north) + RED(west) + RED(south) > 0.5);
#if FLOOD
    gl_FragColor = vec4(max(cell.r, touching), cell.gba);
#else
    gl_FragColor = vec4(vec3(cell.g * touching * (1.0 - cell.r)), cell.r);
#endif
}
