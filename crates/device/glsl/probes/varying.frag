#version 100
// Whether a varying that is just above 1 still is when it is used in arithmetic.

precision highp float;
uniform float one;
varying float value;

void main() {
    gl_FragColor = vec4(float(value * one > one));
}
