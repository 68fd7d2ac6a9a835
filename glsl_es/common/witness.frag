#version 100
// Marks the pixels that a mesh covers, with a shader that no GPU refuses.

void main() {
    gl_FragColor = vec4(1.0);
}
