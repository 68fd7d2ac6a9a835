// The specification's definition. A large quotient leaves no fraction.

precision PRECISION float;

T steps(A a, B b) {
    return a - b * floor(a / b);
}
