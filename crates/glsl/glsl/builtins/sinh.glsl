// The hyperbolic sine.

T sinh(T x) {
    return 0.5 * (exp(x) - exp(-x));
}
