// The hyperbolic cosine.

T cosh(T x) {
    return 0.5 * (exp(x) + exp(-x));
}
