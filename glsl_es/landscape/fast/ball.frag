#version 100
// The ball of jmatsushita's WGSL notebook, hit by formula. Lengths are in radii, which suits half floats.

precision highp float;

#include "common/srgb.glsl"
#include "landscape/fast/march.glsl"

varying vec3 point;

void main() {
    const vec3 toCentre = (ballCentre - camera) / ballRadius;
    vec3 ray = normalize(point);
    vec3 closest = ray * dot(ray, toCentre) - toCentre;
    float inside = 1.0 - dot(closest, closest);
    vec3 position = closest - ray * sqrt(max(inside, 0.0));
    bool hit = inside > 0.0;
#if WIDE_FLOATS
    // A grazing ray runs out of steps and counts as a hit, which no formula gives.
    if (abs(inside) < 0.01) {
        float travelled = march(ray);
        hit = travelled < TOO_FAR;
        position = ray * (travelled / ballRadius) - toCentre;
    }
#endif
#if SHADED
    float light = toSrgb(lit(normalize(position), (lamp - ballCentre) / ballRadius - position));
#else
    float light = 1.0;
#endif
    gl_FragColor = vec4(vec3(hit ? light : 0.0), 1.0);
}
