#version 100
// Inigo Quilez's value noise, as jmatsushita's WGSL notebook shows it.

precision highp float;

#include "common/srgb.glsl"
#include "landscape/fast/noise.glsl"

varying vec3 point;

void main() {
    // The notebook adds time / time to its coordinates before it scales them by 8.
    gl_FragColor = vec4(vec3(toSrgb(noiseAt(vec2(8.0), point.xy, 1.0).value)), 1.0);
}
