#version 100
// Score: eight places in a repeating texture, a texel a pixel.

uniform vec2 repeats; // of the texture over the target
attribute vec2 corner;
varying vec2 place0, place1, place2, place3, place4, place5, place6, place7;

#define TAP(index) corner * repeats + vec2(index * 37, index * index * 5) / 256.0

void main() {
    place0 = TAP(0); place1 = TAP(1); place2 = TAP(2); place3 = TAP(3);
    place4 = TAP(4); place5 = TAP(5); place6 = TAP(6); place7 = TAP(7);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
