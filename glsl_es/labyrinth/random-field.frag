#version 100
// Step 3 of the labyrinth gives each cell a random green. Nothing grows yet.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

const float cellSize = 10.0;
#include "labyrinth/canvas.glsl"

float hash(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

void main() {
    vec2 cell = floor(pixel / cellSize) + 0.5;
    float random = recorded(hash(cell)) * 0.5 + 0.5;
    float wall = step(length(cell - vec2(0.5, 0.2) - resolution / 2.0 / cellSize), 0.65);
    gl_FragColor = vec4(start(wall), stored(random), 0.0, 1.0);
}
