#version 100
// Gives each texel of a torus the coordinates of its neighbours, already wrapped. A fragment
// shader that passes them on unchanged addresses the right texels even where it has only half
// floats. The mesh is cut wherever a neighbour crosses the seam.
//
// TAPS is a list of TAP(varying, dx, dy).

uniform vec2 torus;    // its size in texels
attribute vec4 corner; // in texels: this vertex, then the centre of its rectangle's first texel

#define TAP(name, dx, dy) varying vec2 name;
TAPS
#undef TAP

vec2 neighbour(vec2 offset) {
    return (corner.xy + offset) / torus - floor((corner.zw + offset) / torus);
}

void main() {
#define TAP(name, dx, dy) name = neighbour(vec2(dx, dy));
    TAPS
    gl_Position = vec4(corner.xy / torus * 2.0 - 1.0, 0.0, 1.0);
}
