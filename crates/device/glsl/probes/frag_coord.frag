#version 100
// Whether gl_FragCoord, used as it comes, is at the pixel's centre.

precision highp float;

void main() {
    gl_FragColor = vec4(float(fract(gl_FragCoord.x) == 0.5));
}
