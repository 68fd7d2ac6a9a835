// The notebook's ray marcher, for the rays that graze the ball.

#include "landscape/fast/world.glsl"

#define TOO_FAR (FAR_THOUSANDS * 1000.0)

float gapAt(vec3 position) {
    return length(position - ballCentre) - ballRadius;
}

// A ray that runs out of steps counts as a hit.
float march(vec3 ray) {
    float travelled = 0.0;
    for (int count = 0; count < MARCH_STEPS; count++) {
        float gap = gapAt(camera + ray * travelled);
        travelled += gap;
        if (gap < NEAR_ENOUGH || travelled > TOO_FAR) {
            break;
        }
    }
    return travelled;
}
