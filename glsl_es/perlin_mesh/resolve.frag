#version 100
// Averages a pixel's four samples. The mesh is grey, so each sample fits in a channel.

precision mediump float;
uniform mediump sampler2D samples;
varying highp vec2 place;

void main() {
    // An eighth of a level more, so that a mean halfway between two rounds up on every driver.
    float grey = dot(texture2D(samples, place), vec4(0.25)) + 0.125 / 255.0;
    gl_FragColor = vec4(vec3(grey), 1.0);
}
