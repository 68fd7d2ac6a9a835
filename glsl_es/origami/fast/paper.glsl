// How a sheet of Xor's Origami covers and shades what lies under it.

// Sheets run from the largest, 0, to 5.
#define HALF_SIDE(sheet) (LARGEST_SHEET - SHEET_STEP * float(sheet))

const float rounding = ROUNDING;
uniform float sharpness; // of a sheet's edge

// `turn` is the cosine and the sine of the sheet's angle.
vec3 laySheet(vec3 under, vec2 point, float halfSide, vec2 turn, vec3 hue) {
    vec2 turned = vec2(turn.x * point.x - turn.y * point.y, turn.y * point.x + turn.x * point.y);
    vec2 nearest = clamp(turned, -halfSide, halfSide);
    vec2 outward = point - vec2(turn.x * nearest.x + turn.y * nearest.y, turn.x * nearest.y - turn.y * nearest.x);
#if BESIDE_SHEETS
    float nearness = inversesqrt(dot(outward, outward)), uncovered = 1.0;
    vec3 paper = under;
#else
    float squared = max(dot(outward, outward), rounding * rounding);
    float nearness = inversesqrt(squared);
    float uncovered = clamp((squared * nearness - rounding) * sharpness, 0.0, 1.0);
    vec3 paper = hue + (under - hue) * uncovered;
#endif
    // Light from the sheet's edge: its hue, brighter above and darker below, fading with distance.
    float glow = rounding * nearness;
    float white = 1.0 + glow * (0.5 * uncovered * outward.y * nearness - 1.0);
    return paper * (white + glow * hue);
}
