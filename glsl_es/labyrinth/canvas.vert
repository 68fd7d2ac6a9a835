#version 100
// Covers the target, and tells each fragment which pixel of the labyrinth's canvas it is.

uniform vec4 part; // of the canvas, in pixels: left, bottom, width, height
attribute vec2 corner;
varying vec2 pixel;

void main() {
    pixel = part.xy + corner * part.zw;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
