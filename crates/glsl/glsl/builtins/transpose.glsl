// Swaps rows and columns.

RESULT transpose(T m) {
    RESULT swapped = RESULT(0.0);
    for (int column = 0; column < COLUMNS; column++) {
        for (int row = 0; row < SIZE; row++) swapped[column][row] = m[row][column];
    }
    return swapped;
}
