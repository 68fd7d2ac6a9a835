#version 100
// Last pass of the fast labyrinth: sweeps the rows' summaries along a column, and grows the walls.
// The rule is Ivan Dianov's, as Yaroslav Sergienko breaks it down; ../tunable.frag spells it out.

precision mediump float;

#include "labyrinth/fast/sweep.glsl"

uniform mediump sampler2D cells;
// Tables of bytes stand in for the rule's fractions; see src/demos/labyrinth/fast/shades.rs.
uniform mediump sampler2D appeal;
uniform mediump sampler2D shades;

void main() {
    vec4 around = sweep();
    vec3 cell = texture2D(cells, here).rgb;
    if (middleWins(around)) {
        cell.r = 1.0;
    }
#if CROWDING || BLUE
    vec3 own = TO_BYTE(texture2D(appeal, here).rgb);
    vec3 shade = texture2D(shades, (vec2(around.a, own.g * 256.0 + own.b) + 0.5) * SHADE_TEXEL).rgb;
#endif
#if CROWDING
    cell.g = FROM_BYTE(max(own.r + LEAST_GREEN - TO_BYTE(shade.r) - TO_BYTE(shade.g), 0.0));
#endif
#if BLUE
    cell.b = shade.b;
#endif
    gl_FragColor = vec4(cell, 1.0);
}
