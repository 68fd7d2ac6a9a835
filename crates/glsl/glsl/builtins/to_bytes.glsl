// Rounds a colour as an RGBA8 target would, before mediump can move it.

vec4 to_bytes(vec4 colour) {
    return floor(clamp(colour, 0.0, 1.0) * 255.0 + 0.5) / 255.0;
}
