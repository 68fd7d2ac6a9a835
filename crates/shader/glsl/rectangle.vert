#version 100
// Covers the target. The macros declare and set the varyings that the fragment shader asks for.

attribute vec2 corner;
DECLARATIONS

void main() {
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    ASSIGNMENTS
}
