#version 100
// The noise that the hills are made of.
// After jmatsushita's WGSL notebook, on Inigo Quilez's value noise.

precision highp float;

#include "common/srgb.glsl"

uniform vec2 resolution;
varying vec2 place; // gl_FragCoord is mediump

// A compiler that fuses these multiplies makes other hills, so by default the CPU's hashes are used.
#if SHADER_NOISE
float hash(vec2 corner) {
    vec2 scattered = 50.0 * fract(corner * 0.3183099);
    return fract(scattered.x * scattered.y * (scattered.x + scattered.y));
}
#else
uniform highp sampler2D lattice; // 512 points a side, 16 bits a hash

float hash(vec2 corner) {
    return dot(texture2D(lattice, (corner + 0.5) / 512.0).rg, vec2(256.0, 1.0) / 257.0);
}
#endif

// From -1 to 1: the hashes at a cell's four corners, blended smoothly.
float noise(vec2 point) {
    vec2 cell = floor(point), within = fract(point);
    vec2 eased = within * within * (3.0 - 2.0 * within);
    float a = hash(cell + vec2(0.0, 0.0));
    float b = hash(cell + vec2(1.0, 0.0));
    float c = hash(cell + vec2(0.0, 1.0));
    float d = hash(cell + vec2(1.0, 1.0));
    return -1.0 + 2.0 * (a + (b - a) * eased.x + (c - a) * eased.y + (a - b - c + d) * eased.x * eased.y);
}

void main() {
    // The notebook's rows run down from the top.
    vec2 pixel = vec2(place.x, 1.0 - place.y) * resolution;
    vec2 onScreen = pixel / resolution.x;
    // It adds time / time, which is 1, but NaN at time 0.
    vec2 point = onScreen * vec2(resolution.x / resolution.y, 1.0) + 1.0;
    gl_FragColor = vec4(vec3(toSrgb(noise(8.0 * point))), 1.0);
}
