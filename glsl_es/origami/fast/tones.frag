#version 100
// The tone map of Xor's Origami as a table, so that no pixel need work out its three powers.

precision highp float;

#include "origami/fast/paper.glsl"

varying vec2 place;

void main() {
    gl_FragColor = vec4(develop(vec3(place.x * WHITEST)), 1.0);
}
