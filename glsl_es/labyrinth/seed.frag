#version 100
// Step 1 of the labyrinth: the picture is cut into cells, and the one in the middle is red.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

const float cellSize = 10.0;
#include "labyrinth/canvas.glsl"

void main() {
    vec2 corner = floor(pixel / cellSize) * cellSize + 0.5;
    gl_FragColor = vec4(start(length(corner - resolution / 2.0) > 5.0 ? 0.0 : 1.0), 0.0, 0.0, 1.0);
}
