#version 100
// fbm.frag with each octave sampled at its own point, as the notebook meant. At the finest octave a
// 32-bit position is too coarse for a normal's small step, so `nudge` carries that step beside it.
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
float noise(vec2 point, vec2 nudge) {
    vec2 cell = floor(point) + floor(fract(point) + nudge), within = fract(fract(point) + nudge);
    vec2 eased = within * within * (3.0 - 2.0 * within);
    float a = hash(cell + vec2(0.0, 0.0));
    float b = hash(cell + vec2(1.0, 0.0));
    float c = hash(cell + vec2(0.0, 1.0));
    float d = hash(cell + vec2(1.0, 1.0));
    return -1.0 + 2.0 * (a + (b - a) * eased.x + (c - a) * eased.y + (a - b - c + d) * eased.x * eased.y);
}

uniform float octaveCount; // 9. As a constant, it unrolls the loop past what a small GPU holds.
const mat2 octaveTurn = mat2(0.8, 0.6, -0.6, 0.8);

float nineOctaves(vec2 point, vec2 nudge) {
    float lacunarity = 1.9, gain = 0.55;
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 64; octave++) {
        if (float(octave) >= octaveCount) break;
        sum += weight * noise(point, nudge);
        weight *= gain;
        point = lacunarity * octaveTurn * point;
        nudge = lacunarity * octaveTurn * nudge;
    }
    return sum;
}

float ground(vec2 point, vec2 nudge) {
    float level = nineOctaves(point / 100.0 + vec2(10.0, -10.0), nudge / 100.0);
    return (600.0 * level + 600.0) * 0.1;
}

// y points down.
float gapAt(vec3 position, vec3 nudge) {
    return ground(position.xz, nudge.xz) + (1.0 - position.y) - nudge.y;
}

const float nearEnough = 0.0001;
const float tooFar = 20000.0;
const int marchSteps = 400;

// The notebook lost the loop's body. This is Maxime Heckel's, whose constants it shares.
float march(vec3 camera, vec3 ray) {
    float travelled = 0.0;
    for (int count = 0; count < marchSteps; count++) {
        float gap = gapAt(camera + ray * travelled, vec3(0.0));
        travelled += gap;
        if (gap < nearEnough || travelled > tooFar) break;
    }
    return travelled;
}

const vec3 lamp = vec3(-50.0, 20.0, -500.0);

vec3 normalAt(vec3 position) {
    vec2 back = vec2(0.01, 0.0);
    vec3 behind = vec3(gapAt(position, -back.xyy), gapAt(position, -back.yxy), gapAt(position, -back.yyx));
    return normalize(gapAt(position, vec3(0.0)) - behind);
}

void main() {
    // The notebook's rows run down from the top, and it aims through each pixel's corner.
    vec2 pixel = floor(vec2(place.x, 1.0 - place.y) * resolution);
    vec2 onScreen = pixel / resolution - 0.5;
    onScreen.x *= resolution.x / resolution.y;

    vec3 camera = vec3(0.0, -500.0, -500.0);
    float zoom = 1.0;
    vec2 aim = vec2(0.0, -2.0);
    vec3 ray = normalize(vec3((onScreen - aim) / zoom, 1.0));
    float travelled = march(camera, ray);
    vec3 position = camera + ray * travelled;

    // The notebook lost its shading too.
    float light = 0.0;
    if (travelled < tooFar) {
        light = max(dot(normalAt(position), normalize(lamp - position)), 0.0);
    }
    gl_FragColor = vec4(vec3(toSrgb(light)), 1.0);
}
