// step.frag's `vfract` with the narrower result VFRACT, at which a retina grid reads the wrong
// neighbours. Most GPUs give more bits than they are asked for, so an old iPad's rounding is
// spelled out.

#if AS_HALF
precision highp float;
#include "emulate/half.glsl"
#elif AS_FIXED
precision highp float;
#include "emulate/fixed.glsl"
#else
#define rounded(x) x
#endif

VFRACT vec2 vfract(highp vec2 point) {
    return vec2(rounded(fract(point.x)), rounded(fract(point.y)));
}
