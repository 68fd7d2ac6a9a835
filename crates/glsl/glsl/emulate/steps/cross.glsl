// Two products and a difference.

precision PRECISION float;

T steps(A a, B b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}
