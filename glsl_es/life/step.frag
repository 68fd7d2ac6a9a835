#version 100
// One generation of Life, after Andrew Stacey's shader for Codea.
// Green is alive. Red is an ember, lit by a birth or a death. Blue remembers a birth.

// The original's cell is lowp. In fixed point, whose steps are 1/256, its ember ends a level off.
uniform mediump sampler2D cells;
uniform highp vec2 gridSize;
varying highp vec2 place;

const mediump float cooling = 0.05;

// The post ends on what goes wrong if this returns less than highp; `--set vfract` tries that.
#if LESSON
#include "life/lesson.glsl"
#else
highp vec2 vfract(highp vec2 point) {
    return vec2(fract(point.x), fract(point.y));
}
#endif

lowp int liveNeighbours(highp vec2 here) {
    // The original divides at global scope, which GLSL ES 1.00 forbids.
    highp float across = 1.0 / gridSize.x, up = 1.0 / gridSize.y;
    lowp int count = 0;
    if (texture2D(cells, vfract(here + vec2(across, 0.0))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(across, up))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(0.0, up))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(-across, up))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(-across, 0.0))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(-across, -up))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(0.0, -up))).g > 0.5) count++;
    if (texture2D(cells, vfract(here + vec2(across, -up))).g > 0.5) count++;
    return count;
}

void main() {
    lowp int count = liveNeighbours(place);
    mediump vec4 cell = texture2D(cells, place);
    cell.r = cell.r > cooling ? cell.r - cooling : 0.0;
    if (cell.g > 0.5) {
        if (count < 2 || count > 3) {
            cell.rg = vec2(1.0, 0.0); // it dies
        }
    } else if (count == 3) {
        cell.rgb = vec3(1.0); // it is born
    }
    gl_FragColor = cell;
}
