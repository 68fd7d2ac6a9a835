#version 100
// How often 1 can be doubled and halved at the precision QUALIFIER, and whether the smallest value
// has lost its mantissa, as a subnormal has.

precision mediump float;
uniform QUALIFIER vec3 seed; // (1, 0.5, 1.25): a uniform, so that the compiler cannot do the sums

void main() {
    QUALIFIER float large = seed.x, small = seed.x;
    vec2 counts = vec2(0.0);
    for (int turn = 0; turn < 200; turn++) {
        QUALIFIER float larger = large + large, smaller = small * seed.y;
        // Neither infinity nor a value that has stuck at the limit halves back.
        QUALIFIER float back = larger * seed.y;
        if (back == large) {
            large = larger;
            counts.x += 1.0;
        }
        if (smaller > 0.0 && smaller < small) {
            small = smaller;
            counts.y += 1.0;
        }
    }
    QUALIFIER float nudged = small * seed.z;
    gl_FragColor = vec4(counts / 255.0, float(nudged == small), 1.0);
}
