// Signed distances, negative inside. The primitives are Inigo Quilez's; the shapes are from
// Claudio Esperanca's "Shadertoy style drawing" and Guilherme Goldman's fork of it.

float circle(vec2 point, float radius) {
    return length(point) - radius;
}

float box(vec2 point) {
    vec2 beyond = abs(point) - vec2(0.75, 0.5);
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

float stroke(vec2 point, vec2 from, vec2 to) {
    vec2 along = to - from, offset = point - from;
    float nearest = clamp(dot(offset, along) / dot(along, along), 0.0, 1.0);
    return length(offset - along * nearest) - 0.3;
}

float distanceTo(vec2 point) {
    float disc = circle(point, 0.7);
#if defined(MISTERIO)
    float crossed = min(stroke(point, vec2(-0.6, 0.6), vec2(0.6, -0.6)), stroke(point, vec2(-0.6), vec2(0.6)));
    return min(max(disc, crossed), max(-disc, crossed));
#elif defined(CIRCLE)
    return circle(point, 0.6);
#elif defined(BOX)
    return box(point);
#elif defined(BOX_AND_CIRCLE)
    return max(box(point), disc);
#elif defined(BOX_OR_CIRCLE)
    return min(box(point), disc);
#elif defined(BOX_MINUS_CIRCLE)
    return max(box(point), -disc);
#elif defined(CIRCLE_MINUS_BOX)
    return max(-box(point), disc);
#endif
}
