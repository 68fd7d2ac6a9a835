// Rounds toward zero.

T trunc(T x) {
    return sign(x) * floor(abs(x));
}
