// Inigo Quilez's value noise: a hash at each point of a lattice, blended smoothly between them.

#if SHADER_NOISE
// The hashes at the two ends of a cell's lower edge or, with `up`, of its upper one.
vec2 edgeOf(vec2 cell, float up) {
    vec4 scattered = 50.0 * fract((cell.xxyy + vec4(0.0, 1.0, 0.0, 1.0)) * 0.3183099);
    float y = up > 0.0 ? scattered.w : scattered.z;
    return fract(scattered.xy * y * (scattered.xy + y));
}

const float fullHash = 1.0;
#else
// The CPU's hashes in 16 bits: a point's in red and green, the next point's in blue and alpha.
uniform highp sampler2D lattice;

vec2 edgeOf(vec2 cell, float up) {
    vec2 place = (cell + 0.5) * (1.0 / LATTICE_SIDE);
    vec4 bytes = texture2D(lattice, place + vec2(0.0, up / LATTICE_SIDE));
    return bytes.rb + bytes.ga * (1.0 / 256.0);
}

const float fullHash = 257.0 / 256.0;
#endif

// Scalars, since a Mali-400 pins a register for every vector that is pieced together.
struct Noise {
    float value; // from -1 to 1
    float slopeX;
    float slopeY;
    float twist; // the second derivative along x and y
    float bend;  // the second derivative along y, less that along x
};

// At `point` from the lattice point `origin`, times `weight`.
Noise noiseAt(vec2 origin, vec2 point, float weight) {
    vec2 cell = floor(point), within = point - cell;
    vec2 near = edgeOf(origin + cell, 0.0), rise = edgeOf(origin + cell, 1.0) - near;
    // Smoothstep, and a sixth of its slope.
    vec2 bump = within - within * within;
    vec2 eased = within * (within + bump + bump);
    vec2 ends = near + rise * eased.y;
    float scale = 2.0 * weight / fullHash;
    float riseHere = rise.x + (rise.y - rise.x) * eased.x;
    return Noise(
        scale * (ends.x + (ends.y - ends.x) * eased.x) - weight,
        6.0 * scale * bump.x * (ends.y - ends.x),
        6.0 * scale * bump.y * riseHere,
        36.0 * scale * bump.x * bump.y * (rise.y - rise.x),
        12.0 * scale * ((0.5 - within.y) * riseHere - (0.5 - within.x) * (ends.y - ends.x)));
}
