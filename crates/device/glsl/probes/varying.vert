#version 100

attribute vec3 corner; // a position from 0 to 1, and a value just above 1
varying float value;

void main() {
    value = corner.z;
    gl_Position = vec4(corner.xy * 2.0 - 1.0, 0.0, 1.0);
}
