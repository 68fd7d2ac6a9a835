#version 100
// The landscape of jmatsushita's WGSL notebook, after Inigo Quilez. It takes the same steps, since
// one that overshoots stays where it lands. But it stops once a step no longer shows, takes normals
// from the noise's own slopes, and measures in cells from the camera, which suits half floats.

precision highp float;

#include "common/srgb.glsl"
#include "landscape/fast/ground.glsl"

varying vec3 point;

const vec2 origin = camera.xz / cellSide + latticeShift;
const float altitude = (meanGround - camera.y) / cellSide;
const float swell = relief / cellSide;
const float tooFar = FAR_THOUSANDS * (1000.0 / cellSide);
// Within this distance the ground may be taken as flat: its curve changes no pixel by a level.
const float flatEnough = 0.03;

// How far the notebook's march takes a ray that stays above the highest hill for all of its steps,
// if the hills average out. It ends where the notebook's own picture is rounding noise.
float skim(float descent) {
    // Any ray that climbs more steeply has left the world.
    float shrink = abs(descent) < 1e-3 ? 1e-3 : max(descent, -0.05);
    return altitude * (1.0 - pow(1.0 - shrink, float(MARCH_STEPS))) / shrink;
}

// Steps `travelled` on, and tells whether the ray has arrived.
bool arrives(vec3 ray, inout float travelled) {
    Noise ground = groundNoise(origin, ray.xz * travelled, swell);
    float gap = altitude + ground.value - ray.y * travelled;
#if MOVING_OCTAVES
    travelled += gap;
    return gap < LEAST_GAP;
#else
    // The share of the gap that a step closes. Once the ground ahead is as good as flat, the steps
    // that are left add up as a series, or overshoot at the next one.
    float closing = ray.y - ground.slopeX * ray.x - ground.slopeY * ray.z;
    bool isNear = gap < flatEnough * max(closing, 0.0) * closing + LEAST_GAP;
    float rest = closing < 1.0 ? 1.0 / closing : 2.0 - closing;
    travelled += isNear && gap > LEAST_GAP ? gap * rest : gap;
    return isNear;
#endif
}

float march(vec3 ray) {
    float travelled = 0.0;
#if !MOVING_OCTAVES
    // The first step is the same for every ray.
    travelled = altitude + groundNoise(origin, vec2(0.0), swell).value;
#endif
    bool skims = OCTAVES == 1 && ray.y < 1.0 / float(MARCH_STEPS);
    for (int count = 1 - MOVING_OCTAVES; count < MARCH_STEPS; count++) {
        bool isThere = arrives(ray, travelled);
        if (isThere || skims) {
            break;
        }
    }
    return skims ? skim(ray.y) : travelled;
}

void main() {
    vec3 ray = normalize(point);
    float travelled = march(ray);
    Noise ground = groundNoise(origin, ray.xz * travelled - 0.5 * nudge / cellSide, swell);
    // Sums and a splat, since a Mali-400 has no register left for a vector that is pieced together.
    vec3 upward = ground.slopeX * vec3(1.0, 0.0, 0.0) + ground.slopeY * vec3(0.0, 0.0, 1.0) - vec3(0.0, 1.0, 0.0);
    float light = lit(normalize(upward), (lamp - camera) / cellSide / travelled - ray);
    gl_FragColor = vec4(toSrgb(light) * float(travelled < tooFar));
}
