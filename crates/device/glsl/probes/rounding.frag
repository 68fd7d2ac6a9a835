#version 100
// Whether each of three inexact results was rounded away from zero.

precision highp float;
uniform vec3 left, right, towardsZero;

void main() {
    vec3 result = left OPERATOR right;
    gl_FragColor = vec4(vec3(notEqual(result, towardsZero)), 1.0);
}
