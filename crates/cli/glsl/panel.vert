#version 100
// Places one of egui's vertices, which come in points from the top left.
uniform vec2 points;
attribute vec4 placeAndTexel;
attribute vec4 colour;
varying vec2 texel;
varying vec4 tint;

void main() {
    texel = placeAndTexel.zw;
    tint = colour;
    gl_Position = vec4((placeAndTexel.xy / points - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
