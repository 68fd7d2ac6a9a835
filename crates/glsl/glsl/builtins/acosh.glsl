// The inverse of cosh.

T acosh(T x) {
    return log(x + sqrt(x * x - 1.0));
}
