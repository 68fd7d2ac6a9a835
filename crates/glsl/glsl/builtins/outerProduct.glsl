// A column times a row.

RESULT outerProduct(T column, ROW row) {
    RESULT product = RESULT(0.0);
    for (int i = 0; i < COLUMNS; i++) product[i] = column * row[i];
    return product;
}
