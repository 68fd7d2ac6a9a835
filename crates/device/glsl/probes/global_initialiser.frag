#version 100
// Not legal GLSL ES 1.00, on purpose: Apple's compiler took it, and old shaders rely on that.

precision mediump float;
uniform float width;
float stride = 1.0 / width;

void main() {
    gl_FragColor = vec4(stride);
}
