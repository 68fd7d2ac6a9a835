#version 100
// Step 2 of the labyrinth adds the previous frame to seed.frag: red spreads to the cells beside it.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

uniform sampler2D previous;
uniform float frame; // the notebook's int(t * 100.0), from the CPU, where it can count for ever

const float cellSize = 10.0;
#include "labyrinth/canvas.glsl"

// The previous frame's cell at (x, y) cells from this one.
vec3 cellAt(float x, float y) {
    vec2 cell = floor(mod(pixel + vec2(x, y) * cellSize, world) / cellSize);
    return texture2D(previous, (cell + 0.5) * cellSize / world).rgb;
}

void main() {
    vec3 self = cellAt(0.0, 0.0);
    vec2 corner = floor(pixel / cellSize) * cellSize + 0.5;

    if (mod(frame, 20.0) != 0.0) {
        gl_FragColor = vec4(self, 1.0);
        return;
    }
    if (mod(frame, 300.0) == 0.0) {
        float wall = step(length(corner - vec2(-1.0, 0.0) - resolution / 2.0), 6.0);
        gl_FragColor = vec4(start(wall), 0.0, 0.0, 1.0);
        return;
    }

    gl_FragColor = vec4(self, 1.0);
    if (cellAt(0.0, 1.0).r == 1.0 || cellAt(1.0, 0.0).r == 1.0
        || cellAt(0.0, -1.0).r == 1.0 || cellAt(-1.0, 0.0).r == 1.0) {
        gl_FragColor.r = 1.0;
    }
}
