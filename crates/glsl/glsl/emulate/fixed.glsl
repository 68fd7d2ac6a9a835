// Rounds to ten-bit fixed point.

float rounded(float x) {
    return clamp(floor(x * 256.0 + 0.5), -512.0, 511.0) / 256.0;
}
