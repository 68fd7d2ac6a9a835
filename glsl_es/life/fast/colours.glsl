// Life's colours, after Andrew Stacey's shader for Codea. A birth flares yellow and cools to
// green; a death flares red and cools to the background.

const vec3 background = vec3(36.0 / 255.0, 45.0 / 255.0, 69.0 / 255.0);
const vec3 settled = vec3(30.0 / 255.0, 164.0 / 255.0, 23.0 / 255.0);

// Alpha is how much of the picture under the cover shows.
vec4 colourOf(vec3 cell) {
    float ember = cell.r;
#if RAW
    return vec4(cell, 0.0);
#else
    vec4 colour = vec4(vec3(ember, 0.0, 0.0) + (1.0 - ember) * background, 0.0);
#if REVEAL
    // The cover is gone from under an ember, and wherever a cell was ever born.
    colour = max(ember, cell.b) > 0.0 ? vec4(ember, 0.0, 0.0, 1.0 - ember) : colour;
#endif
    return cell.g == 1.0 ? vec4(ember * vec3(ember, 1.0, 0.0) + (1.0 - ember) * settled, 0.0) : colour;
#endif
}
