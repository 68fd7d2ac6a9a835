// What the port adds to each of the notebook's steps, so that every GPU grows the same labyrinth at
// any size. None of it is part of the idea. A step declares `cellSize` before it includes this.

uniform vec2 resolution;
// The resolution, rounded up so that no cell is split where the canvas wraps around.
uniform vec2 world;
// Stands for gl_FragCoord, which is mediump and goes wrong past pixel 1024.
varying vec2 pixel;

// From the CPU, a texel a cell: the recorded hash in red, green and blue, and a start in alpha.
uniform highp sampler2D given;
uniform bool startIsGiven;

// Whether this cell starts as wall. At some sizes the notebook's start is empty, unsure or cannot
// grow, and the CPU's takes its place.
float start(float wall) {
    return startIsGiven ? texture2D(given, pixel / world).a : wall;
}

// This cell's hash. Each driver's sine makes another field, so by default the recorded one is used.
float recorded(float hash) {
#if SHADER_NOISE
    return hash;
#else
    vec2 cell = floor(pixel / cellSize) + 0.5;
    vec3 bytes = texture2D(given, cell * cellSize / world).rgb;
    return dot(floor(bytes * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0)) / 8388608.0;
#endif
}

// gl_FragColor is mediump. Left to round by itself, it moves a few levels and the walls with them.
float stored(float level) {
    return floor(level * 255.0 + 0.5) / 255.0;
}

// Whether (x, y) cells away is all the way around a tiny world. A cell would meet itself there.
bool isAllTheWayAround(float x, float y) {
    return any(greaterThanEqual(abs(vec2(x, y)) * cellSize, world));
}
