#version 100
// A shape by its signed distance, after Claudio Esperanca's "Shadertoy style drawing", Guilherme
// Goldman's fork of it, and Inigo Quilez.

precision highp float;

#include "sdf/fast/colourings.glsl"
#include "sdf/fast/shapes.glsl"

uniform float offset;
varying vec2 point;

void main() {
    gl_FragColor = vec4(colourAt(distanceTo(point) + offset), 1.0);
}
