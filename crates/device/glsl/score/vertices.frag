#version 100

precision mediump float;
uniform float mark;
varying vec2 shade;

void main() {
    gl_FragColor = vec4(shade, 0.0, mark);
}
