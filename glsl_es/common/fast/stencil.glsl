// The fragment shader's side of stencil.vert.

#define TAP(name, dx, dy) varying highp vec2 name;
TAPS
#undef TAP
