// The specification's definition.

precision PRECISION float;

T steps(A from, B to, C x) {
    T t = clamp((x - from) / (to - from), 0.0, 1.0);
    return t * (t * (3.0 - 2.0 * t));
}
