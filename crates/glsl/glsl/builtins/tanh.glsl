// The hyperbolic tangent. The exponent is never positive, so nothing overflows.

T tanh(T x) {
    T decay = exp(-2.0 * abs(x));
    return sign(x) * (1.0 - decay) / (1.0 + decay);
}
