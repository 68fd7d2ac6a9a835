// The box sum and the search for the greenest cell both separate into rows and columns.
//
// A summary of some cells around one holds the best green that comes before it in scan order
// (red), the best that comes after (green), its own (blue), and the number of walls (alpha).
// Only cells on the frontier have any green here. A sweep merges the summaries along a line.

#include "common/bytes.glsl"
#include "common/fast/stencil.glsl"

uniform mediump sampler2D summaries; // lowp may be fixed point, whose steps of 1/256 lose bytes
uniform mediump sampler2D farSummary; // with HAS_FAR_SUMMARY: the line's ends, swept beforehand

// Each distance is a constant, so all but one of the branches compile away. The total changes in
// one piece: with a chain of sums beside a chain of maxima, a Mali-400 runs out of registers.
void merge(inout vec4 total, vec4 summary, float away) {
    vec4 greens = vec4(0.0), walls = vec4(0.0);
    if (away == 0.0) {
        greens = summary * vec4(1.0, 1.0, 1.0, 0.0);
    } else if (abs(away) <= REACH) {
        greens = max(max(summary.r, summary.g), summary.b) * vec4(away < 0.0, away > 0.0, 0.0, 0.0);
    }
    if (abs(away) <= CROWD_RADIUS) {
        walls = TO_BYTE(summary.a) * vec4(0.0, 0.0, 0.0, 1.0);
    }
    total = max(total + walls, greens);
}

// Its alpha is a whole number.
vec4 sweep() {
    vec4 total = vec4(0.0);
#define TAP(name, dx, dy) merge(total, texture2D(summaries, name), float(dx + dy));
    TAPS
#if HAS_FAR_SUMMARY
    merge(total, texture2D(farSummary, here), 0.0);
#endif
    return total;
}
