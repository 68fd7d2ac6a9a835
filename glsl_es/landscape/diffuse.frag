#version 100
// sphere.frag's ball under a lamp.
// After jmatsushita's WGSL notebook.

precision highp float;

#include "common/srgb.glsl"

uniform vec2 resolution;
varying vec2 place; // gl_FragCoord is mediump

float toBall(vec3 position) {
    return length(position) - 100.0;
}

// y points down.
float gapAt(vec3 position) {
    return toBall(position - vec3(0.0, -150.0, 0.0));
}

const float nearEnough = 0.001;
const float tooFar = 200000.0;
const int marchSteps = 100;

// The notebook lost the loop's body. This is Maxime Heckel's, whose constants it shares.
float march(vec3 camera, vec3 ray) {
    float travelled = 0.0;
    for (int count = 0; count < marchSteps; count++) {
        float gap = gapAt(camera + ray * travelled);
        travelled += gap;
        if (gap < nearEnough || travelled > tooFar) break;
    }
    return travelled;
}

const vec3 lamp = vec3(-50.0, 20.0, -500.0);

vec3 normalAt(vec3 position) {
    vec2 back = vec2(0.01, 0.0);
    vec3 behind = vec3(gapAt(position - back.xyy), gapAt(position - back.yxy), gapAt(position - back.yyx));
    return normalize(gapAt(position) - behind);
}

void main() {
    // The notebook's rows run down from the top, and it aims through each pixel's corner.
    vec2 pixel = floor(vec2(place.x, 1.0 - place.y) * resolution);
    vec2 onScreen = pixel / resolution - 0.5;
    onScreen.x *= resolution.x / resolution.y;

    vec3 camera = vec3(0.0, -200.0, -500.0);
    float zoom = 1.0;
    vec2 aim = vec2(0.0, -0.1);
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
