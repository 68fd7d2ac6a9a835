#version 100
// Score: a sheet of small triangles, placed by a matrix and coloured by where it lands.

uniform mat4 placing;
attribute vec2 corner;
varying vec2 shade;

void main() {
    gl_Position = placing * vec4(corner, 0.0, 1.0);
    shade = gl_Position.xy * 0.5 + 0.5;
}
