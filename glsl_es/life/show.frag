#version 100
// Life's display pass, after Andrew Stacey's shader for Codea.
//
// On a GPU the fast path runs it once, on every cell that there can be, and keeps that as a PALETTE.

#if PALETTE
precision mediump float;
uniform mediump sampler2D cells;
#else
precision lowp float;
uniform lowp sampler2D cells;
#endif
uniform mediump sampler2D picture;
varying highp vec2 place;

#include "life/colours.glsl"

void main() {
    vec4 colour = colourOf(texture2D(cells, place).rgb);
#if REVEAL && !PALETTE
    colour.rgb += colour.a * texture2D(picture, place).rgb;
#endif
    gl_FragColor = colour;
}
