// The length of the difference.

precision PRECISION float;

T steps(A a, B b) {
    return length(a - b);
}
