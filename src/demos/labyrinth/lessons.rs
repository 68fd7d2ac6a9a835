//! What each of the labyrinth's scenes teaches, in the order of the notebook's steps.

use crate::demos::lesson::{Lesson, Marks};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        scene: "seed",
        adds: "A fragment shader knows only its own pixel. Rounding that position down makes \
            blocks of pixels agree, and each block is a cell. The one near the middle is \
            red: a wall.",
        to_try: "In the shader, see how floor makes the cells, and what cellSize does.",
        marks: Marks::None,
    },
    Lesson {
        scene: "flood",
        adds: "The shader now reads the previous frame. A cell turns red if one of its four \
            neighbours was, so the wall spreads as a diamond, a ring every twenty frames.",
        to_try: "Raise the speed. In the shader, find the four neighbours: more of them would \
            make another shape.",
        marks: Marks::Since("seed"),
    },
    Lesson {
        scene: "random-field",
        adds: "A hash of each cell's position gives it a green of its own, which is the same in \
            every frame. Later steps take that green as the cell's appeal.",
        to_try: "Set noise to shader. The hash then runs on your GPU, whose sine makes another \
            field.",
        marks: Marks::Since("seed"),
    },
    Lesson {
        scene: "random-growth",
        adds: "The flood meets the field. Each cell that touches the wall looks around for \
            others that do, and joins the wall only if it is the greenest. The diamond \
            becomes a ragged blot.",
        to_try: "Lower rad2. With fewer rivals in reach, more cells win in each frame.",
        marks: Marks::Since("random-field"),
    },
    Lesson {
        scene: "grid",
        adds: "One factor takes the green from every cell that is off a grid's lines. A cell \
            with no green never wins, so the wall can only follow the lines.",
        to_try: "Slow it down to see which tip grows next. In the shader, find the 8 and the 6 \
            that space the lines.",
        marks: Marks::Since("random-growth"),
    },
    Lesson {
        scene: "channels-blue",
        adds: "One row of cells, with its channels drawn apart. As the red wall grows, each \
            cell counts the wall within rad1 of it, and shows that count in blue.",
        to_try: "Change rad1, and watch how far the blue reaches past the wall.",
        marks: Marks::None,
    },
    Lesson {
        scene: "blue-field",
        adds: "Every cell now works out how much of the square around it is wall, and shows \
            that crowding in blue. It does not yet change how the wall grows.",
        to_try: "Pause, and look for the brightest blue. It is where walls are about to meet.",
        marks: Marks::Since("grid"),
    },
    Lesson {
        scene: "channels-green",
        adds: "The same row, with the last idea: blue is taken from green. Near a wall a cell \
            loses its appeal, and may lose all of it.",
        to_try: "Raise coeff until the green beside the wall is gone.",
        marks: Marks::None,
    },
    Lesson {
        scene: "tunable",
        adds: "Crowding now takes green away. A tip that nears another wall runs out of appeal \
            and stops, so a gap stays open, and the walls make a maze.",
        to_try: "At coeff 0 the grid fills up. Raise it, and the maze gets sparser until nothing \
            grows.",
        marks: Marks::Since("blue-field"),
    },
    Lesson {
        scene: "maze",
        adds: "The finished shader: the same rule with its three sliders fixed, and the blue \
            hidden. No cell knows of a maze. Each only counts its neighbours, and the maze \
            follows.",
        to_try: "Raise the speed, and follow one branch to its dead end.",
        marks: Marks::Since("tunable"),
    },
];
