// The integer `%`.

T remainder(T a, T b) {
    return a - a / b * b;
}
