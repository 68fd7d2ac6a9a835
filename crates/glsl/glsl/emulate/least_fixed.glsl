// Truncates to the least lowp that the specification allows.

float rounded(float x) {
    return sign(x) * min(floor(abs(x) * 256.0), 511.0) / 256.0;
}
