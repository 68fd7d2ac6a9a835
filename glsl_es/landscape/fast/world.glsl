// The world of jmatsushita's WGSL notebook, in its units. y points down.

const vec3 camera = vec3(0.0, CAMERA_Y, -500.0);
const vec3 lamp = vec3(-50.0, 20.0, -500.0);
const vec3 ballCentre = vec3(0.0, -150.0, 0.0);
const float ballRadius = 100.0;
const float cellSide = 100.0;                // of the noise's lattice
const vec2 latticeShift = vec2(10.0, -10.0); // the lattice point under the world's origin
const float meanGround = 61.0;
const float relief = 60.0;                   // how far a noise of 1 moves the ground
const float nudge = 0.01;                    // normals are differences over this far

// The notebook lost its shading. This is Maxime Heckel's, whose constants it shares.
float lit(vec3 normal, vec3 toLamp) {
    return max(dot(normal, normalize(toLamp)), 0.0);
}
