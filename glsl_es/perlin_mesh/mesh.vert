#version 100
// A turning sheet of Perlin noise, after a JS1k entry whose author is unknown.

attribute vec3 position;
uniform float angle;
uniform mat4 camera; // the identity, but for `tilt`, `zoom` and `antialias`, which the entry lacks
varying highp vec3 shade;

void main() {
    mat3 tilt = mat3(1.0, 0.0, 0.0, 0.0, 0.7, 0.7, 0.0, -0.7, 0.7);
    mat3 turn = mat3(cos(angle), -sin(angle), 0.0, sin(angle), cos(angle), 0.0, 0.0, 0.0, 1.0);
    gl_Position = camera * vec4(tilt * turn * position, 1.0);
    shade = 0.3 - position;
}
