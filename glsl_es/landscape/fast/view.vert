#version 100
// Covers the target with a plane of the notebook's: its rows run down from the top.

uniform vec4 plane; // at the top left corner, then across the whole picture
uniform float zoom; // how far in front of the camera it lies
attribute vec2 corner;
varying vec3 point;

void main() {
    point = vec3(plane.xy + vec2(corner.x, 1.0 - corner.y) * plane.zw, zoom);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
