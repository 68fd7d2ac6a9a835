#version 100
// The tone map of Xor's Origami as a table, so that no pixel need work out its three powers.

precision highp float;

#include "common/srgb.glsl"

varying vec2 place;

// The tone map is tanh(colour^2). GLSL ES 1.00 has no tanh.
vec3 develop(vec3 colour) {
    return toSrgb(1.0 - 2.0 / (1.0 + exp(2.0 * colour * colour)));
}

void main() {
    gl_FragColor = vec4(develop(vec3(place.x * WHITEST)), 1.0);
}
