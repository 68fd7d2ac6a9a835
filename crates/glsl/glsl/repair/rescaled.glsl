// Lengths whose squares stay within a half float. A power of two scales a float without rounding.

float scale_for(T a) {
    float size = dot(abs(a), T(1.0));
    return size > 128.0 ? 1.0 / 256.0 : size < 1.0 / 16.0 ? 1024.0 : 1.0;
}

float rescaled_length(T a) {
    float scale = scale_for(a);
    return length(a * scale) / scale;
}

float rescaled_distance(T a, T b) { return rescaled_length(a - b); }

T rescaled_normalize(T a) { return normalize(a * scale_for(a)); }
