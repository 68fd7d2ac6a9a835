#version 100
// The labyrinth's hash, which is the one that most shaders of its time use.

precision highp float;

#include "labyrinth/fast/hash.glsl"

uniform vec2 cellCount;
varying vec2 place;

void main() {
    gl_FragColor = vec4(2.0 * hashedRandom(floor(place * cellCount) + 0.5) - 1.0);
}
