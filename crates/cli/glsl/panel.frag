#version 100
// Both colours are already multiplied by their alpha.
precision mediump float;
uniform sampler2D atlas;
varying highp vec2 texel;
varying vec4 tint;

void main() {
    gl_FragColor = tint * texture2D(atlas, texel);
}
