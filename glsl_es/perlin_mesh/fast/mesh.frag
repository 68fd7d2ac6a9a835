#version 100
// The JS1k entry's grey by height, from one float.

varying highp float shade;

void main() {
    gl_FragColor = vec4(shade);
}
