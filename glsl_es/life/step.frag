#version 100
// One generation of Life, after Andrew Stacey's shader for Codea.
// Green is alive. Red is an ember, lit by a birth or a death. Blue remembers a birth.

#include "life/rule.glsl"
#include "life/vfract.glsl"

// The original's cell is lowp. In fixed point, whose steps are 1/256, its ember ends a level off.
uniform mediump sampler2D cells;
uniform highp vec2 gridSize;
varying highp vec2 place;

const mediump float cooling = EMBER_COOLING;

lowp int aliveAt(highp vec2 offset) {
    return texture2D(cells, vfract(place + offset)).g > 0.5 ? 1 : 0;
}

void main() {
    // The original divides at global scope, which GLSL ES 1.00 forbids.
    highp vec3 stride = vec3(1.0 / gridSize, 0.0);
    highp vec2 slant = vec2(stride.x, -stride.y);
    lowp int neighbours = aliveAt(stride.xz) + aliveAt(-stride.xz)
                        + aliveAt(stride.zy) + aliveAt(-stride.zy)
                        + aliveAt(stride.xy) + aliveAt(-stride.xy)
                        + aliveAt(slant) + aliveAt(-slant);

    mediump vec4 cell = texture2D(cells, place);
    cell.r = max(cell.r - cooling, 0.0);
    mediump float was = step(0.5, cell.g), count = float(neighbours);
    mediump float alive = float(DANGER(count + 0.5 * was) < DEADLY);
    if (alive != was) {
        cell.rgb = vec3(1.0, alive, max(cell.b, alive));
    }
    gl_FragColor = cell;
}
