//! What each of the shapes teaches, in the order of the notebook's menu.

use crate::demos::lesson::{Lesson, Marks};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        scene: "misterio",
        adds: "No shape is drawn here. Each pixel only asks how far it is from one, with a \
            negative answer inside, and takes its colour from that. This is two strokes and \
            a circle, put together with min and max.",
        to_try: "Move offset. It is added to the distance, so the shape swells or shrinks evenly.",
        marks: Marks::Functions(&["toStroke", "misterio"]),
    },
    Lesson {
        scene: "circle",
        adds: "The simplest distance: how far the pixel is from the centre, less the radius. \
            The ripples are lines of equal distance.",
        to_try: "Change the coloring. plain shows only the sign, and rainbow shows the distance \
            in bands.",
        marks: Marks::Functions(&["toCircle", "circle"]),
    },
    Lesson {
        scene: "box",
        adds: "abs folds the plane so that only one corner counts. Outside, the distance is the \
            length of what sticks out past that corner; inside, it is the way to the nearer \
            side.",
        to_try: "Move offset below 0, and the corners turn round.",
        marks: Marks::Functions(&["toBox", "box"]),
    },
    Lesson {
        scene: "box-and-circle",
        adds: "A point is inside both shapes when both distances are negative, which is when \
            the larger one is. So max gives their intersection.",
        to_try: "Look at the ripples by the corners: they crease, since max is only a bound on \
            the true distance there.",
        marks: Marks::Functions(&["box_and_circle"]),
    },
    Lesson {
        scene: "box-or-circle",
        adds: "A point is inside either shape when the smaller distance is negative. So min \
            gives their union.",
        to_try: "Raise offset, and see which shape's inside lasts longer.",
        marks: Marks::Functions(&["box_or_circle"]),
    },
    Lesson {
        scene: "box-minus-circle",
        adds: "Negating a distance turns its shape inside out. The box's intersection with the \
            circle's outside is the box with the circle cut away.",
        to_try: "Move offset below 0 until the two pieces meet.",
        marks: Marks::Functions(&["box_minus_circle"]),
    },
    Lesson {
        scene: "circle-minus-box",
        adds: "The same cut, the other way round: now the box is negated, and only the circle's \
            caps are left.",
        to_try: "Go back one scene. In the shader, only the minus sign has moved.",
        marks: Marks::Functions(&["circle_minus_box"]),
    },
];
