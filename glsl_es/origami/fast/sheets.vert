#version 100
// Covers the target with the plane of common/centred.vert, as far as `extent` to each side.

uniform vec2 extent;
attribute vec2 corner;
varying vec2 point;

void main() {
    vec2 clip = corner * 2.0 - 1.0;
    point = clip * extent;
    gl_Position = vec4(clip, 0.0, 1.0);
}
