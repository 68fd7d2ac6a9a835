// In fp16 the square overflows once the length passes 256.

precision PRECISION float;

T steps(A a) {
#if SIZE == 1
    return abs(a);
#else
    return sqrt(dot(a, a));
#endif
}
