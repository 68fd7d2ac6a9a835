// The inverse of tanh.

T atanh(T x) {
    return 0.5 * log((1.0 + x) / (1.0 - x));
}
