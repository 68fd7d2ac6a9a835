// The specification's definition.

precision PRECISION float;

T steps(A a, B b, C share) {
    return a * (1.0 - share) + b * share;
}
