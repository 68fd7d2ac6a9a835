// The inverse of sinh, from the positive side, where nothing cancels.

T asinh(T x) {
    return sign(x) * log(abs(x) + sqrt(x * x + 1.0));
}
