// The notebook's random field, from 0.5 to 1. Each driver's sine makes another one.
highp float hashedRandom(highp vec2 cellCentre) {
    return 0.5 + 0.5 * fract(43758.5453 * sin(dot(cellCentre, vec2(12.9898, 78.233))));
}
