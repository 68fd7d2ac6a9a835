// The algebraic product of two matrices, or of a matrix and a vector.

precision PRECISION float;

T steps(A a, B b) {
#if A_IS_MATRIX && !B_IS_MATRIX
    T result = a[0] * b[0];
    for (int i = 1; i < SIZE; i++) result += a[i] * b[i];
#elif A_IS_MATRIX
    T result = b;
    for (int i = 0; i < SIZE; i++) result[i] = a * b[i];
#else
    T result = a;
    for (int i = 0; i < SIZE; i++) result[i] = dot(a, b[i]);
#endif
    return result;
}
