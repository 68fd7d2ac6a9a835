#version 100
// Copies a buffer with its alpha, and with all the precision that the device has.

precision highp float;
uniform highp sampler2D source;
varying vec2 place;

void main() {
    gl_FragColor = texture2D(source, place);
}
