#version 100
// Score: the least that a pixel can cost. In every part, alpha is the frame's mark.

precision mediump float;
uniform float mark;

void main() {
    gl_FragColor = vec4(0.2, 0.4, 0.8, mark);
}
