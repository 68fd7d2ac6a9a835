#version 100
// Covers a part of the target.

uniform vec4 part; // left, bottom, width and height, as shares of the target
attribute vec2 corner;
varying vec2 place;

void main() {
    place = corner;
    gl_Position = vec4((part.xy + corner * part.zw) * 2.0 - 1.0, 0.0, 1.0);
}
