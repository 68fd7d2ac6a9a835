//! What each of the ray-marched scenes teaches, in the order of the notebook.

use crate::demos::lesson::{Lesson, Marks};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        scene: "noise",
        adds: "Value noise: a hash gives each point of a lattice a random number, and the \
            pixels between blend the four around them along a smooth curve. This will be the \
            height of the hills.",
        to_try: "Set noise to shader. Your GPU then works the hash out, and may round it into \
            other hills.",
        marks: Marks::None,
    },
    Lesson {
        scene: "sphere",
        adds: "Ray marching. Each pixel sends a ray from the camera, asks how far the nearest \
            surface is, and safely steps that far. If the steps shrink to nothing, the ray \
            has hit.",
        to_try: "In the shader, find the loop, and the two ways in which it ends.",
        marks: Marks::None,
    },
    Lesson {
        scene: "diffuse",
        adds: "The distance, taken at three points beside the hit, gives the surface's normal. \
            The more squarely that faces the lamp, the brighter the pixel.",
        to_try: "In the shader, find the lamp's position.",
        marks: Marks::Since("sphere"),
    },
    Lesson {
        scene: "terrain",
        adds: "The same marcher and lamp, with the height above a sheet of noise in place of \
            the distance to a ball. That is no true distance, so some rays step too far.",
        to_try: "Look at the horizon. Floats are too coarse there to tell a slope, and the hills \
            turn to grain.",
        marks: Marks::Since("diffuse"),
    },
    Lesson {
        scene: "fbm",
        adds: "Nine octaves of noise are summed, each meant to be finer and weaker than the \
            last. The notebook samples them all at one place, though, so the hills stay \
            smooth.",
        to_try: "Go to the next scene, which has the octaves as they were meant.",
        marks: Marks::Since("terrain"),
    },
    Lesson {
        scene: "fbm-octaves",
        adds: "Each octave is sampled at its own point, turned and nearly twice as fine as the \
            one before. Small hills sit on large ones, and the ground looks like rock.",
        to_try: "In the shader, find the number of octaves, and how much weaker each one is.",
        marks: Marks::Since("fbm"),
    },
];
