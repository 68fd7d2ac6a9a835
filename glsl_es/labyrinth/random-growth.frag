#version 100
// Step 4 of the labyrinth joins flood.frag to random-field.frag: of the cells that touch the red
// wall, only the greenest around becomes wall.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

uniform sampler2D previous;
uniform float t;

const float cellSize = 10.0;
#include "labyrinth/canvas.glsl"

// The previous frame's cell at (x, y) cells from this one.
vec3 cellAt(float x, float y) {
    vec2 cell = floor(mod(pixel + vec2(x, y) * cellSize, world) / cellSize);
    return texture2D(previous, (cell + 0.5) * cellSize / world).rgb;
}

float hash(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

void main() {
    vec3 self = cellAt(0.0, 0.0);
    vec2 cell = floor(pixel / cellSize) + 0.5;
    float random = recorded(hash(cell)) * 0.5 + 0.5;

    if (mod(t, 2.0) == 0.0) {
        float wall = step(length(cell - vec2(0.5, 0.5) - resolution / 2.0 / cellSize), 2.0);
        gl_FragColor = vec4(start(wall), stored(random), 0.0, 1.0);
        return;
    }
    gl_FragColor = vec4(self, 1.0);

    // The greenest cell in reach that touches a wall and is none. Of equals, the first wins.
    vec2 winner = vec2(0.0);
    float greenest = 0.0;
    const float reach = RAD2;
    for (float y = -reach; y <= reach; y++) {
        for (float x = -reach; x <= reach; x++) {
            if (isAllTheWayAround(x, y)) continue;
            float green = cellAt(x, y).g;
            if (green <= greenest) continue;
            if (cellAt(x, y + 1.0).r < 1.0 && cellAt(x + 1.0, y).r < 1.0
                && cellAt(x, y - 1.0).r < 1.0 && cellAt(x - 1.0, y).r < 1.0) continue;
            if (cellAt(x, y).r == 1.0) continue;
            greenest = green;
            winner = vec2(x, y);
        }
    }
    if (greenest > 0.0 && winner == vec2(0.0)) {
        gl_FragColor.r = 1.0;
    }
}
