#version 100
// Step 3 of the labyrinth gives each cell a random green. Nothing grows yet.
// After Yaroslav Sergienko's breakdown of Ivan Dianov's shader.

precision highp float;

uniform vec2 resolution;
uniform vec2 world; // the resolution, rounded up so that no cell is split where it wraps
uniform highp sampler2D given; // from the CPU, a texel a cell: a hash in RGB, a start in alpha
uniform bool startIsGiven; // at sizes where the notebook's start is empty, unsure or cannot grow
varying vec2 pixel; // gl_FragCoord is mediump, and goes wrong past pixel 1024

const float cellSize = 10.0;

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
    vec2 cell = floor(pixel / cellSize) + 0.5;
    float random = hash(cell) * 0.5 + 0.5;
    float wall = step(length(cell - vec2(0.5, 0.2) - resolution / 2.0 / cellSize), 0.65);
    if (startIsGiven) wall = texture2D(given, pixel / world).a;
    gl_FragColor = vec4(wall, stored(random), 0.0, 1.0);
}
