#version 100
// Origami by Xor, after jmatsushita's WGSL port: six square sheets, each laid over the last.

precision highp float;

#include "common/srgb.glsl"

uniform float time;
uniform float height; // in pixels
// gl_FragCoord is mediump, so the vertex shader works out (2 * pixel - resolution) / height.
varying vec2 point;

// GLSL ES 1.00 has no tanh.
vec3 hyperbolicTangent(vec3 x) {
    return 1.0 - 2.0 / (1.0 + exp(2.0 * x));
}

void main() {
    vec3 colour = vec3(1.0);
    // The original tests `> 0.1`, which its sixth sheet passes only by a rounding error.
    for (float halfSide = 0.6; halfSide > 0.05; halfSide -= 0.1) {
        // The angle lingers at each quarter turn.
        float phase = (time + halfSide) * 4.0;
        phase -= sin(phase);
        phase -= sin(phase);
        // 11 is almost seven quarter turns, which make the second cosine nearly a sine.
        vec2 wave = cos(phase / 4.0 + vec2(0.0, 11.0));
        mat2 turn = mat2(wave.x, -wave.y, wave.y, wave.x);

        // From the nearest point of the turned square. The sheet reaches 0.1 beyond that.
        vec2 outward = point - turn * clamp(point * turn, -halfSide, halfSide);
        float away = max(length(outward), 0.1);
        float uncovered = min((away - 0.1) * height / 5.0, 1.0);
        vec3 hue = sin(halfSide * 10.0 + phase / 3.0 + vec3(1.0, 3.0, 5.0)) / 5.0 + 0.8;
        // The sheet, times the light from its edge: brighter above, darker below, fading outwards.
        colour = mix(hue, colour, uncovered)
               * mix(vec3(1.0), hue + uncovered * outward.y / away / 2.0, 0.1 / away);
    }
    gl_FragColor = vec4(toSrgb(hyperbolicTangent(colour * colour)), 1.0);
}
