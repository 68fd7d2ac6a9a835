// The box sum and the search for the greenest cell both separate into rows and columns.
//
// A summary of some cells around one holds the best green among them (in red and in green), that
// cell's own green if it is the winner (blue), and the number of walls (alpha). Only cells on the
// frontier have any green here. A sweep merges the summaries along a line into a total: the best
// green before the middle in scan order, the best after it, the middle's own, and the walls.

#include "common/bytes.glsl"
#include "common/fast/stencil.glsl"

uniform mediump sampler2D summaries; // lowp may be fixed point, whose steps of 1/256 lose bytes
uniform mediump sampler2D farTotal; // with HAS_FAR_TOTAL: the line's ends, swept beforehand

const vec4 alpha = vec4(0.0, 0.0, 0.0, 1.0);

// Each distance is a constant, so the conditions compile away. The total changes in one piece:
// with a chain of sums beside a chain of maxima, a Mali-400 runs out of registers.
void merge(inout vec4 total, vec4 summary, float away) {
    if (abs(away) <= REACH) {
        total = max(total, summary * vec4(away < 0.0, away > 0.0, away == 0.0, 0.0));
    }
    if (abs(away) <= CROWD_RADIUS) {
#if ALONG_ROWS
        total += summary * alpha; // one cell's wall, stored as 0 or 1
#else
        total += TO_BYTE(summary * alpha);
#endif
    }
}

// Its alpha is a whole number.
vec4 sweep() {
    vec4 total = vec4(0.0);
#define TAP(name, dx, dy) merge(total, texture2D(summaries, name), float(dx + dy));
    TAPS
#if HAS_FAR_TOTAL
    vec4 far = texture2D(farTotal, here);
    total = max(total, far * (1.0 - alpha)) + TO_BYTE(far * alpha);
#endif
    return total;
}

// Of equals, the first in scan order wins.
bool middleWins(vec4 total) {
    return total.b > total.r && total.b >= total.g;
}
