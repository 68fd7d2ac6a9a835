// Rounds a vector's components, or a matrix's columns.

T rounded(T x) {
#if SIZE == 2
    return T(rounded(x[0]), rounded(x[1]));
#elif SIZE == 3
    return T(rounded(x[0]), rounded(x[1]), rounded(x[2]));
#else
    return T(rounded(x[0]), rounded(x[1]), rounded(x[2]), rounded(x[3]));
#endif
}
