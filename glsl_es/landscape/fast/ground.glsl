// The ground's noise and its slopes: one octave, or nine, as Inigo Quilez sums them.

#include "landscape/fast/noise.glsl"
#include "landscape/fast/world.glsl"

const float lacunarity = 1.9, gain = 0.55, firstWeight = 0.5;
const mat2 octaveTurn = mat2(0.8, 0.6, -0.6, 0.8);

#if KEEP_LOOP
// Nine octaves unrolled are more than a small GPU holds. A loop that a uniform ends stays a loop.
uniform float octaveCount;
#define LOOP_BOUND 64
#else
#define LOOP_BOUND OCTAVES
#endif

Noise groundNoise(vec2 origin, vec2 point, float height) {
#if OCTAVES == 1
    return noiseAt(origin, point, height);
#elif !MOVING_OCTAVES
    // As published, every octave samples the same point, so only their weights add up.
    return noiseAt(origin, point, height * firstWeight * (1.0 - pow(gain, float(OCTAVES))) / (1.0 - gain));
#else
    float sum = 0.0, weight = firstWeight;
    vec2 slope = vec2(0.0);
    vec2 axis = vec2(firstWeight, 0.0); // where the octaves so far have taken the x axis, weighted
    point += origin;
    for (int octave = 0; octave < LOOP_BOUND; octave++) {
#if KEEP_LOOP
        if (float(octave) >= octaveCount) {
            break;
        }
#endif
        Noise noise = noiseAt(vec2(0.0), point, 1.0);
        sum += weight * noise.value;
        slope += noise.slopeX * axis * vec2(1.0, -1.0) + noise.slopeY * axis.yx;
        // The notebook's difference along x is centred half a nudge back along x, and that along z
        // half a nudge back along z. `point` is back along both, which shows in the finest octaves.
        float twist = noise.twist * (axis.x * axis.x - axis.y * axis.y) + noise.bend * axis.x * axis.y;
        slope += twist * (0.5 * nudge / cellSide / weight);
        weight *= gain;
        point = lacunarity * octaveTurn * point;
        axis = gain * lacunarity * octaveTurn * axis;
    }
    return Noise(height * sum, height * slope.x, height * slope.y, 0.0, 0.0);
#endif
}
