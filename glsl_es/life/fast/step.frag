#version 100
// One generation of Andrew Stacey's Life, four cells at a time. Four texels hold 4x4 cells: just
// what their middle 2x2 depend on. So each step moves the grid's origin by one cell, up and right.
//
// On a side of odd length the last texel repeats the first cell. Beyond that seam, SKEW_X and
// SKEW_Y piece each texel together from two.

precision mediump float;

#include "common/fast/stencil.glsl"
#include "life/fast/packed.glsl"
#include "life/fast/rule.glsl"

uniform mediump sampler2D cells; // lowp may be fixed point, whose steps of 1/256 lose bytes

#define FETCH(place) texture2D(cells, place)
#if SKEW_X
#define EAST(near, far) vec4(FETCH(near).ga, FETCH(far).rb).xzyw
#else
#define EAST(near, far) FETCH(near)
#endif

// What the south-west texel adds to the tally of each of the four middle cells, of which the first
// is its own alpha. A tally is the live neighbours, plus the cell's own byte in 128ths: a half for
// life, and less for the rest. With one running total, a Mali-400 does not run out of registers.
#define UNITS(byte) ((byte) * (0.5 / ALIVE_BIT))

vec4 share(vec4 texel) {
    vec4 alive = IS_ALIVE(texel);
    return vec4(UNITS(BYTE_IN(texel.a)) + alive.r + alive.g + alive.b, alive.gb + alive.a, alive.a);
}

void main() {
    vec4 southWest = FETCH(at00), southEast = EAST(at10, at20);
    vec4 northWest = FETCH(at01), northEast = EAST(at11, at21);
#if SKEW_Y
    northWest = vec4(northWest.ba, FETCH(at02).rg);
    northEast = vec4(northEast.ba, EAST(at12, at22).rg);
#endif
    // The other three texels are the first one mirrored.
    vec4 tally = share(southWest) + share(southEast.grab).grab
               + share(northWest.barg).barg + share(northEast.abgr).abgr;

    vec4 cell = fract(tally), was = IS_ABOVE(cell, UNITS(EDGE_BELOW(ALIVE_BIT)));
    vec4 alive = IS_ABOVE(-DANGER(tally - UNITS(0.5 * (BORN_BIT + EMBER_FRAMES))), -DEADLY);
    vec4 change = alive - was;

    vec4 cold = UNITS(ALIVE_BIT) * was;
    cold += UNITS(BORN_BIT) * IS_ABOVE(cell - cold, UNITS(EDGE_BELOW(BORN_BIT)));
    vec4 cooled = max(cell - UNITS(1.0), cold);
    // Only a death makes the first less than `cooled`, and only a birth makes the second more.
    vec4 justDead = cold + UNITS(EMBER_FRAMES) + UNITS(ALIVE_BIT) * change;
    vec4 justBorn = UNITS(ALIVE_BIT + BORN_BIT + EMBER_FRAMES) * change;
    gl_FragColor = max(min(cooled, justDead), justBorn) * FROM_BYTE(2.0 * ALIVE_BIT);
}
