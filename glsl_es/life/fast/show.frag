#version 100
// Shows the packed cells of Andrew Stacey's Life. On a GPU each byte picks its colour from a
// palette. A software renderer works it out in less time than it takes to fetch.

precision mediump float;
uniform mediump sampler2D cells; // lowp may be fixed point, whose steps of 1/256 lose bytes
uniform mediump sampler2D palette;
varying highp vec2 place;
varying vec2 inTile;
#if REVEAL
uniform mediump sampler2D picture;
varying highp vec2 onPicture;
#endif

#if SOFTWARE
#include "life/fast/colours.glsl"
#include "life/fast/packed.glsl"

vec4 colourOfByte(float channel) {
    // The ember's frames are the byte's low bits. The added half keeps a rounding error from
    // wrapping a count of 0 round to the top.
    float warmth = fract(BYTE_IN(channel) * (1.0 / BORN_BIT) + 0.5 / BORN_BIT);
    float ember = warmth * (BORN_BIT * EMBER_LEVELS) + (255.0 - (EMBER_FRAMES + 0.5) * EMBER_LEVELS);
    float alive = IS_ALIVE(channel);
    float born = IS_ABOVE(BYTE_IN(channel) - ALIVE_BIT * alive, EDGE_BELOW(BORN_BIT));
    return colourOf(vec3(FROM_BYTE(max(ember, 0.0)), alive, born));
}
#else
vec4 colourOfByte(float channel) {
    return texture2D(palette, vec2(channel * (255.0 / 256.0) + 0.5 / 256.0, 0.5));
}
#endif

void main() {
    vec4 texel = texture2D(cells, place);
    vec2 inTexel = fract(inTile);
    vec2 row = inTexel.y < 0.5 ? texel.rg : texel.ba;
    vec4 colour = colourOfByte(inTexel.x < 0.5 ? row.x : row.y);
#if REVEAL
    colour.rgb += colour.a * texture2D(picture, onPicture).rgb;
#endif
    gl_FragColor = colour;
}
