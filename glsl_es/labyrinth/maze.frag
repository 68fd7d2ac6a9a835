#version 100
// The finished labyrinth: tunable.frag with its sliders fixed, and without the blue. Red is wall.
// Green is a cell's appeal: random, on the grid's lines, and less where walls crowd it.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

uniform sampler2D previous;
uniform float t;

const float cellSize = 3.0;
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
    float grid = float(mod(cell.x, 8.0) > 6.0 || mod(cell.y, 8.0) > 6.0);

    if (mod(t, 6.0) == 0.0) {
        float wall = step(length(cell - vec2(0.0, -2.0) - resolution / 2.0 / cellSize), 1.0);
        gl_FragColor = vec4(start(wall), stored(random * grid), 0.0, 1.0);
        return;
    }
    gl_FragColor = vec4(self, 1.0);

    // How much of the square around this cell is wall.
    float crowding = 0.0, counted = 0.0;
    const float nearby = 5.0;
    for (float y = -nearby; y <= nearby; y++) {
        for (float x = -nearby; x <= nearby; x++) {
            crowding += cellAt(x, y).r;
            counted += 1.0;
        }
    }
    crowding /= counted;
    gl_FragColor.g = stored(random * grid - crowding * 4.5);

    // The greenest cell in reach that touches a wall and is none. Of equals, the first wins.
    vec2 winner = vec2(0.0);
    float greenest = 0.0;
    const float reach = 4.0;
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
