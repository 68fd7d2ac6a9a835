// In fp16 a vector longer than 256 becomes zero.

precision PRECISION float;

T steps(A a) {
#if SIZE == 1
    return sign(a);
#else
    return a * inversesqrt(dot(a, a));
#endif
}
