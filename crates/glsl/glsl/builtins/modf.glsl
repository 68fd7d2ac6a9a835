// Splits off the whole part, toward zero.

T modf(T x, out T whole) {
    whole = sign(x) * floor(abs(x));
    return x - whole;
}
