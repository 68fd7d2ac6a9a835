// Truncates to the least mediump that the specification allows. half.glsl explains the splitting.

float rounded(float x) {
    float size = min(abs(x), 16376.0);
    float large = max(size * 8193.0, 1e-30);
    float nearest = large - abs(large - size);
    // Where that went up, move more than half a step down and round again.
    float lower = abs(nearest - nearest * (1.0 - step(nearest, size)) / 2048.0);
    large = max(lower * 8193.0, 1e-30);
    return sign(x) * step(1.0 / 16384.0, size) * (large - abs(large - lower));
}
