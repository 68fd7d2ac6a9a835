// Products, summed from the last.

precision PRECISION float;

T steps(A a, B b) {
    A products = a * b;
#if SIZE == 1
    return products;
#elif SIZE == 2
    return products.y + products.x;
#elif SIZE == 3
    return products.z + products.y + products.x;
#else
    return products.w + products.z + products.y + products.x;
#endif
}
