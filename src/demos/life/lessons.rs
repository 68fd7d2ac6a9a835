//! What each of Life's scenes teaches, in the order of the post.

use crate::demos::lesson::{Lesson, Marks};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        scene: "state",
        adds: "Two textures take turns: a shader reads one, and writes the next generation into \
            the other. A pixel is a cell. Green says that it lives, red fades after each \
            birth or death, and blue stays on once a cell was ever born there.",
        to_try: "Raise zoom, pause, and step. A cell with three live neighbours is born, and one \
            with two or three lives on.",
        marks: Marks::None,
    },
    Lesson {
        scene: "fire",
        adds: "A second shader turns those raw channels into colours, and changes no cell. The \
            fading red becomes a flame: yellow on a new cell, and red where one has died.",
        to_try: "Drag on the picture to sow cells. Then set vfract to lowp, and see what happens \
            when a cell's neighbours are addressed too coarsely.",
        marks: Marks::Since("state"),
    },
    Lesson {
        scene: "reveal",
        adds: "The blue channel comes into use. Wherever a cell was ever born, the display \
            takes its colour from a picture, so Life seems to eat a cover away.",
        to_try: "Set start to soup, which uncovers the picture fast. Draw on what is left of the \
            cover.",
        marks: Marks::Since("fire"),
    },
    Lesson {
        scene: "torus",
        adds: "The grid's edges have always been joined, left to right and top to bottom. Here \
            the display is drawn into a texture and wrapped on the shape that this makes.",
        to_try: "Turn on smooth, which filters the display but never the cells. Sow some, and \
            follow a glider round the ring.",
        marks: Marks::Since("fire"),
    },
];
