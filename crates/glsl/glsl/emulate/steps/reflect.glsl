// The specification's definition.

precision PRECISION float;

T steps(A ray, B normal) {
    return ray - 2.0 * dot(normal, ray) * normal;
}
