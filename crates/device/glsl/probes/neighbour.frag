#version 100
// Reads the texel to the right in three ways: computed in mediump, in highp, and by the vertex stage.

precision highp float;
uniform mediump sampler2D row;
uniform float stride;
varying vec2 place, nextPlace;

void main() {
    mediump vec2 narrowPlace = place, narrowStride = vec2(stride, 0.0);
    mediump vec2 narrow = fract(narrowPlace + narrowStride);
    vec2 wide = fract(place + vec2(stride, 0.0));
    gl_FragColor = vec4(texture2D(row, narrow).r, texture2D(row, wide).r, texture2D(row, nextPlace).r, 1.0);
}
