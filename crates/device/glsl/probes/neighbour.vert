#version 100

uniform float vertexStride;
attribute vec2 corner;
varying vec2 place, nextPlace;

void main() {
    place = corner;
    nextPlace = corner + vec2(vertexStride, 0.0);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
