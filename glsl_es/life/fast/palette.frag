#version 100
// Colours every cell that there can be, once, so that show.frag can look each one up.

precision mediump float;
uniform mediump sampler2D cells;
varying highp vec2 place;

#include "life/fast/colours.glsl"

void main() {
    gl_FragColor = colourOf(texture2D(cells, place).rgb);
}
