#version 100
// Copies all four bytes of each texel.

precision mediump float;
uniform mediump sampler2D texels; // lowp may be fixed point, whose steps of 1/256 lose bytes
varying vec2 place;

void main() {
    gl_FragColor = texture2D(texels, place);
}
