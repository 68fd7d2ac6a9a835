#version 100
// Step 1 of the labyrinth: the picture is cut into cells, and the one in the middle is red.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

uniform vec2 resolution;
uniform vec2 world; // the resolution, rounded up so that no cell is split where it wraps
uniform highp sampler2D given; // from the CPU, a texel a cell: a start in alpha
uniform bool startIsGiven; // at sizes where the notebook's start is empty, unsure or cannot grow
varying vec2 pixel; // gl_FragCoord is mediump, and goes wrong past pixel 1024

const float cellSize = 10.0;

void main() {
    vec2 corner = floor(pixel / cellSize) * cellSize + 0.5;
    float wall = length(corner - resolution / 2.0) > 5.0 ? 0.0 : 1.0;
    if (startIsGiven) wall = texture2D(given, pixel / world).a;
    gl_FragColor = vec4(wall, 0.0, 0.0, 1.0);
}
