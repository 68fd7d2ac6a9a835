#version 100
// The finished labyrinth: tunable.frag with its sliders fixed, and without the blue. Red is wall.
// Green is a cell's appeal: random, on the grid's lines, and less where walls crowd it.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

uniform sampler2D previous;
uniform float t;
uniform vec2 resolution;
uniform vec2 world; // the resolution, rounded up so that no cell is split where it wraps
uniform highp sampler2D given; // from the CPU, a texel a cell: a hash in RGB, a start in alpha
uniform bool startIsGiven; // at sizes where the notebook's start is empty, unsure or cannot grow
varying vec2 pixel; // gl_FragCoord is mediump, and goes wrong past pixel 1024

const float cellSize = 3.0;

// The previous frame's cell at (x, y) cells from this one.
vec3 cellAt(float x, float y) {
    vec2 cell = floor(mod(pixel + vec2(x, y) * cellSize, world) / cellSize);
    return texture2D(previous, (cell + 0.5) * cellSize / world).rgb;
}

// Each driver's sine makes another field, so by default the CPU's is used.
float hash(vec2 cell) {
#if SHADER_NOISE
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
#else
    vec3 bytes = texture2D(given, cell * cellSize / world).rgb;
    return dot(floor(bytes * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0)) / 8388608.0;
#endif
}

// gl_FragColor is mediump. Left to round by itself, it moves a few levels and the walls with them.
float stored(float level) {
    return floor(level * 255.0 + 0.5) / 255.0;
}

void main() {
    vec3 self = cellAt(0.0, 0.0);
    vec2 cell = floor(pixel / cellSize) + 0.5;
    float random = hash(cell) * 0.5 + 0.5;
    float grid = float(mod(cell.x, 8.0) > 6.0 || mod(cell.y, 8.0) > 6.0);

    if (mod(t, 6.0) == 0.0) {
        float wall = step(length(cell - vec2(0.0, -2.0) - resolution / 2.0 / cellSize), 1.0);
        if (startIsGiven) wall = texture2D(given, pixel / world).a;
        gl_FragColor = vec4(wall, stored(random * grid), 0.0, 1.0);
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
            // In a tiny world a cell would meet itself, and lose the tie.
            if (any(greaterThanEqual(abs(vec2(x, y)) * cellSize, world))) continue;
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
