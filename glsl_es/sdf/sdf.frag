#version 100
// A shape by its signed distance, after Claudio Esperanca's "Shadertoy style drawing", Guilherme
// Goldman's fork of it, and Inigo Quilez. The notebook pastes in the shape and the colouring that
// its menus choose; here SHAPE and COLOURING name them.

// As published. Desktop browsers compute this in 32 bits; GLES drivers really use 16.
precision mediump float;

uniform vec2 resolution;
uniform float offset;

// Distances to three primitives, negative inside.

float toCircle(vec2 point, float radius) {
    return length(point) - radius;
}

float toStroke(vec2 point, vec2 from, vec2 to) {
    vec2 relative = point - from, along = to - from;
    float nearest = clamp(dot(relative, along) / dot(along, along), 0.0, 1.0);
    return length(relative - along * nearest) - 0.3;
}

float toBox(vec2 point, vec2 halfSides) {
    vec2 beyond = abs(point) - halfSides;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// The shapes.

float misterio(vec2 point) {
    float end = 0.6;
    float falling = toStroke(point, vec2(-end, end), vec2(end, -end));
    float rising = toStroke(point, vec2(-end, -end), vec2(end, end));
    float disc = toCircle(point, 0.7);
    return min(max(disc, min(falling, rising)), max(-disc, min(falling, rising)));
}

float circle(vec2 point) {
    return toCircle(point, 0.6);
}

float box(vec2 point) {
    return toBox(point, vec2(0.75, 0.5));
}

float box_and_circle(vec2 point) {
    return max(box(point), toCircle(point, 0.7));
}

float box_or_circle(vec2 point) {
    return min(box(point), toCircle(point, 0.7));
}

float box_minus_circle(vec2 point) {
    return max(box(point), -toCircle(point, 0.7));
}

float circle_minus_box(vec2 point) {
    return max(-box(point), toCircle(point, 0.7));
}

// The colourings.

vec3 plain(float away) {
    return vec3(1.0) - sign(away) * vec3(0.1, 0.4, 0.7);
}

vec3 palette(float along, vec3 mean, vec3 swing, vec3 frequency, vec3 phase) {
    return mean + swing * cos(6.28318 * (frequency * along + phase));
}

vec3 rainbow(float away) {
    vec3 colour = plain(away);
    colour *= 1.0 - exp(-3.0 * abs(away));
    float ripple = cos(150.0 * away);
    colour *= 0.8 + 0.2 * ripple * ripple * ripple;
    // As in the notebook, this overwrites all of the above.
    colour = palette(away, vec3(0.5), vec3(0.5), vec3(1.0), vec3(0.0, 0.33, 0.67));
    colour = mix(colour, vec3(1.0), 1.0 - smoothstep(0.0, 0.01, abs(away)));
    return colour - mod(colour, 0.2);
}

vec3 iq(float away) {
    vec3 colour = plain(away);
    colour *= 1.0 - exp(-3.0 * abs(away));
    float ripple = cos(150.0 * away);
    colour *= 0.8 + 0.2 * ripple * ripple * ripple;
    return mix(colour, vec3(1.0), 1.0 - smoothstep(0.0, 0.01, abs(away)));
}

void main() {
    vec2 point = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    float away = SHAPE(point) + offset;
    gl_FragColor = vec4(COLOURING(away), 1.0);
}
