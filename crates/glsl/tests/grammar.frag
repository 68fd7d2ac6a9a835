#version 300 es
#define TWICE(x) ((x) + (x))
precision highp float;
precision mediump int;;
smooth in vec2 place;
centroid in lowp vec4 tint;
invariant place, tint;
layout(location = 0) out vec4 colour;
uniform sampler2D image;
uniform struct Light { vec3 at, tones[2]; struct { bool on; } state; } light;
struct Ray { vec2 Ray; float[2] ends; };
const float[] STEPS = float[](.5, 1e-1, 2.f);
const uint MASK = 0xffu;
float , spare;

float shade(const in Ray, inout float, out int[2]);
Ray[2] pair(void) {
    Ray first = Ray(place, float[2](0., 1.));
    return Ray[2](first, first);
}
float shade(const in Ray ray, inout float level, out int counts[2]) {
    counts = int[](010, STEPS.length());
    while (bool more = level < ray.ends[1]) level += +STEPS[counts[1] % 3];
    do { --level; if (level < 0.) break; else continue; } while (false);
    return level > 1. ? ray.Ray.x, level : level = -ray.Ray[1];
}

void main() {
    Ray[2] rays = pair(void);
    int counts[2], n = int(gl_FragCoord.x);
    float level = texelFetch(image, ivec2(n), 0).r;
    for (int i = 0, j = 4; i < j && !light.state.on; i++, j >>= 1) {
        switch (uint(~n ^ i) & MASK) {
        case 1u: discard;
        case TWICE(1u): { level *= 2.; }
        default: level = shade(rays[i], level, counts);
        }
    }
    for (;;) { break; }
    mat2x3 turn = mat2x3(light.at, light.tones[1]);
    colour = vec4(turn * place, level).bgra * tint;
}
