//! What the mesh teaches.

use crate::demos::lesson::{Lesson, Marks};

pub const LESSONS: &[Lesson] = &[Lesson {
    scene: "mesh",
    adds: "Here the work is in the vertices. The CPU gives a grid of 128 by 128 points \
            their heights from Perlin's gradient noise, once. The vertex shader turns and \
            tilts them in each frame, and the height is also the grey.",
    to_try: "Drag to turn and tilt it, and zoom in until the triangles show.",
    marks: Marks::None,
}];
