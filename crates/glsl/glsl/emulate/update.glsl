// `++`, `--` and compound assignment, with the target worked out only once.

precision PRECISION float;

T update(inout T target, B amount) {
    T old = target;
    target = target OPERATOR amount;
    return RESULT;
}
