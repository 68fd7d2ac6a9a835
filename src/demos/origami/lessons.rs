//! What Origami teaches.

use crate::demos::lesson::{Lesson, Marks};

pub const LESSONS: &[Lesson] = &[Lesson {
    scene: "origami",
    adds: "One loop lays six rounded squares over each other. Each pixel finds its way to a \
            sheet's edge, which gives both the paper and the light and shadow around it. \
            Taking a sine from the angle, twice, makes each turn linger.",
    to_try: "Slow it down to see the sheets follow each other. In the shader, find the two \
            lines that make them linger.",
    marks: Marks::None,
}];
