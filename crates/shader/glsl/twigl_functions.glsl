// The functions that twigl's geekest mode gives a shader, by its names and with its results.
// The noises are the simplex noise of Ian McEwan and Stefan Gustavson (Ashima Arts): see NOTICES.

mat2 rotate2D(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

// Rodrigues's formula.
mat3 rotate3D(float angle, vec3 axis) {
    vec3 n = normalize(axis), across = n * sin(angle);
    float c = cos(angle);
    return mat3(n * n.x, n * n.y, n * n.z) * (1.0 - c)
        + mat3(c, across.z, -across.y, -across.z, c, across.x, across.y, -across.x, c);
}

vec3 hsv(float hue, float saturation, float value) {
    vec3 fromPeak = abs(fract(hue + vec3(1.0, 2.0 / 3.0, 1.0 / 3.0)) * 6.0 - 3.0);
    return value * mix(vec3(1.0), clamp(fromPeak - 1.0, 0.0, 1.0), saturation);
}

float fsnoise(vec2 at) { return fract(sin(dot(at, vec2(12.9898, 78.233))) * 43758.5453); }

float fsnoiseDigits(vec2 at) { return fract(sin(dot(at, vec2(0.129898, 0.78233))) * 437.585453); }

// Shaders may call these three, so they keep twigl's names. `permute` shuffles the whole numbers below
// 289 by a quadratic. `taylorInvSqrt` is a straight line that comes close to 1 / sqrt near 0.7.
#define FOR_TYPE(T) \
    T mod289(T value) { T laps = floor(value * (1.0 / 289.0)); return value - 289.0 * laps; } \
    T permute(T index) { T factor = 1.0 + 34.0 * index; return mod289(factor * index); } \
    T taylorInvSqrt(T square) { const float slope = -0.85373472095314; return slope * square + 1.79284291400159; }
FOR_TYPE(float) FOR_TYPE(vec2) FOR_TYPE(vec3) FOR_TYPE(vec4)

// What one corner of a simplex adds: its gradient's slope, fading to nothing at `reach`.
float fadedSlope(vec4 gradient, vec4 offset, float reach) {
    float fade = max(reach - dot(offset, offset), 0.0);
    fade *= fade;
    return fade * fade * taylorInvSqrt(dot(gradient, gradient)) * dot(gradient, offset);
}

// Its gradient is one of 41 around a diamond.
float cornerOf2D(vec2 cell, vec2 corner, vec2 offset) {
    float hash = permute(permute(cell.y + corner.y) + cell.x + corner.x);
    float along = 2.0 * fract(hash * 0.024390243902439) - 1.0;
    vec4 gradient = vec4(along - floor(along + 0.5), abs(along) - 0.5, 0.0, 0.0);
    offset += (corner.x + corner.y) * 0.211324865405187 - corner;
    return fadedSlope(gradient, vec4(offset, 0.0, 0.0), 0.5);
}

float snoise2D(vec2 at) {
    vec2 cell = floor(at + dot(at, vec2(0.366025403784439)));
    vec2 offset = at - cell + dot(cell, vec2(0.211324865405187));
    vec2 middle = offset.x > offset.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    cell = mod289(cell);
    return 130.0 * (cornerOf2D(cell, vec2(0.0), offset) + cornerOf2D(cell, middle, offset)
        + cornerOf2D(cell, vec2(1.0), offset));
}

// Its gradient is one of 7 x 7 in a square, folded onto an octahedron.
float cornerOf3D(vec3 cell, vec3 corner, float steps, vec3 offset) {
    const float seventh = 0.142857142857;
    float hash = permute(permute(permute(cell.z + corner.z) + cell.y + corner.y) + cell.x + corner.x);
    hash -= 49.0 * floor(hash * seventh * seventh);
    float column = floor(hash * seventh);
    vec2 inSquare = vec2(column, floor(hash - 7.0 * column)) * (2.0 * seventh) + (0.5 * seventh - 1.0);
    float height = 1.0 - abs(inSquare.x) - abs(inSquare.y);
    inSquare -= (2.0 * floor(inSquare) + 1.0) * step(height, 0.0);
    offset += steps / 6.0 - corner;
    return fadedSlope(vec4(inSquare, height, 0.0), vec4(offset, 0.0), 0.6);
}

float snoise3D(vec3 at) {
    vec3 cell = floor(at + dot(at, vec3(1.0 / 3.0)));
    vec3 offset = at - cell + dot(cell, vec3(1.0 / 6.0));
    // The path through the cell goes along the axes in the order of the offset's components.
    vec3 beatsNext = step(offset.yzx, offset), beatsLast = 1.0 - beatsNext.zxy;
    cell = mod289(cell);
    return 42.0 * (cornerOf3D(cell, vec3(0.0), 0.0, offset)
        + cornerOf3D(cell, min(beatsNext, beatsLast), 1.0, offset)
        + cornerOf3D(cell, max(beatsNext, beatsLast), 2.0, offset)
        + cornerOf3D(cell, vec3(1.0), 3.0, offset));
}

// One of 7 x 7 x 6 points in a cube, folded onto a cross-polytope.
vec4 grad4(float hash, vec4 scales) {
    vec3 inCube = floor(fract(hash * scales.xyz) * 7.0) * scales.z - 1.0;
    float height = 1.5 - dot(abs(inCube), vec3(1.0));
    vec3 inward = 2.0 * vec3(lessThan(inCube, vec3(0.0))) - 1.0;
    return vec4(inCube + inward * float(height < 0.0), height);
}

float cornerOf4D(vec4 cell, vec4 corner, vec4 offset) {
    cell += corner;
    float hash = permute(permute(permute(permute(cell.w) + cell.z) + cell.y) + cell.x);
    offset += dot(corner, vec4(0.138196601125011)) - corner;
    return fadedSlope(grad4(hash, vec4(1.0 / 294.0, 1.0 / 49.0, 1.0 / 7.0, 0.0)), offset, 0.6);
}

float snoise4D(vec4 at) {
    vec4 cell = floor(at + dot(at, vec4(0.30901699437494745)));
    vec4 offset = at - cell + dot(cell, vec4(0.138196601125011));
    // How many of the other components each one beats. A tie goes to the earlier.
    vec4 rank = vec4(0.0, vec3(greaterThan(offset.yzw, offset.xxx)))
        + vec4(offset.x >= offset.y, 0.0, vec2(greaterThan(offset.zw, offset.yy)))
        + vec4(step(offset.z, offset.xy), 0.0, offset.w > offset.z)
        + vec4(step(offset.w, offset.xyz), 0.0);
    cell = mod289(cell);
    float sum = 0.0;
    for (int passed = 4; passed >= 0; passed--) {
        sum += cornerOf4D(cell, step(float(passed), rank), offset);
    }
    return 49.0 * sum;
}
