#version 100
// Origami by Xor, after jmatsushita's WGSL port, with each sheet's turn and hue from the CPU.

precision highp float;
precision highp int; // or the sheet numbers would bring their products down to mediump

#include "origami/fast/paper.glsl"

uniform vec2 turn0, turn1, turn2, turn3, turn4, turn5;
uniform vec3 hue0, hue1, hue2, hue3, hue4, hue5;
varying vec2 point;
uniform highp sampler2D tones;

float toneOf(float level) {
    return texture2D(tones, vec2(level * (1.0 / WHITEST), 0.5)).r;
}

void main() {
    vec3 colour = laySheet(vec3(1.0), point, HALF_SIDE(0), turn0, hue0);
    colour = laySheet(colour, point, HALF_SIDE(1), turn1, hue1);
    colour = laySheet(colour, point, HALF_SIDE(2), turn2, hue2);
    colour = laySheet(colour, point, HALF_SIDE(3), turn3, hue3);
    colour = laySheet(colour, point, HALF_SIDE(4), turn4, hue4);
    colour = laySheet(colour, point, HALF_SIDE(5), turn5, hue5);
    gl_FragColor = vec4(toneOf(colour.r), toneOf(colour.g), toneOf(colour.b), 1.0);
}
