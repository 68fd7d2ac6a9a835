#version 100
// The JS1k entry's sheet of Perlin noise, with its one matrix from the CPU.

uniform vec2 jitter; // with antialiasing: where in the pixel this pass samples
attribute vec3 position;
varying float shade;
uniform mat3 view;

void main() {
    gl_Position = vec4(view * position + vec3(jitter, 0.0), 1.0);
    shade = 0.3 - position.z;
}
