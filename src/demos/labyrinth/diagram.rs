//! The notebook's two diagrams of a row of cells, a channel at a time. Their arithmetic is the
//! notebook's. Its drawing code is lost, so the look is ours.

use super::{COEFF, ORIGINAL, RAD1};
use crate::demos::{Demo, Frame, Scene, Setup};
use crate::gl::{Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Surface};
use crate::{Result, Size};

const SIZE: Size = Size::new(ORIGINAL.size.width, 200);
const COLUMNS: i32 = 21;
/// Left of the columns, in points of the default size.
const LABEL_SPACE: f32 = 120.0;
/// The wall grows a column a stage, and then starts over.
const STAGES: u32 = 16;
const FRAMES_A_STAGE: u32 = 20;
const FIRST_WALL: i32 = 6;
/// Each row's label, and the channels that it shows.
const ROWS: [(&str, [u8; 3]); 4] =
    [("RED", [1, 0, 0]), ("GREEN", [0, 1, 0]), ("BLUE", [0, 0, 1]), ("MIX", [1, 1, 1])];

/// Left, top, width and height in pixels, and a colour.
type Rectangle = ([f32; 4], [u8; 3]);

/// `blue2d`: nearby walls make blue.
pub fn blue() -> Scene {
    let build = |gpu: &Gpu, setup: &Setup| Diagram::build(gpu, setup, 0.0);
    let about = "One row of cells by channel: blue rises near the red wall";
    finished(ORIGINAL.scene("channels-blue", about, build).offering(&[RAD1]))
}

/// `green2d`: and blue takes green away.
pub fn green() -> Scene {
    let build = |gpu: &Gpu, setup: &Setup| Diagram::build(gpu, setup, setup.values.number(&COEFF));
    let about = "One row of cells by channel: blue takes green away";
    finished(ORIGINAL.scene("channels-green", about, build).offering(&[COEFF, RAD1]))
}

fn finished(scene: Scene) -> Scene {
    Scene {
        size: SIZE,
        ..scene.ported_in(&["labyrinth/diagram.frag"]).animated(FRAMES_A_STAGE * STAGES / 2)
    }
}

struct Diagram {
    program: Program,
    stages: Vec<Mesh>,
}

impl Diagram {
    fn build(gpu: &Gpu, setup: &Setup, coeff: f64) -> Result<Box<dyn Demo>> {
        let descriptor = ProgramDescriptor::new("labyrinth/diagram.vert", "labyrinth/diagram.frag")
            .attributes(&["position", "paint"]);
        let (size, radius) = (setup.pixels(), setup.values.number(&RAD1) as i32);
        let stage = |walls| mesh(gpu, size, &layout(size, |at| channels(at, walls, radius, coeff)));
        let stages = (0..STAGES as i32).map(stage).collect::<Result<_>>()?;
        Ok(Box::new(Self { program: Program::new(gpu, &setup.compiler, &descriptor)?, stages }))
    }
}

impl Demo for Diagram {
    fn draw(&self, frame: &Frame, target: &Surface) {
        // The notebook counts its frames from 1.
        let stage = frame.index.wrapping_add(1) / FRAMES_A_STAGE % STAGES;
        let how = Draw { load: LoadOp::Clear([0.0, 0.0, 0.0, 1.0]), ..Draw::default() };
        self.program.draw_with(how, &self.stages[stage as usize], target, &[]);
    }
}

/// In 64 bits, as JavaScript works them out.
fn channels(column: i32, walls: i32, radius: i32, coeff: f64) -> [u8; 3] {
    let red = |at: i32| f64::from((FIRST_WALL..FIRST_WALL + walls).contains(&at));
    let nearby: f64 = (column - radius..=column + radius).map(red).sum();
    let blue = 2.0 * nearby / f64::from(2 * radius + 1).powi(2);
    let noise = (libm::sin(12.9898 * f64::from(column) + 78.233) * 43758.5453).rem_euclid(1.0);
    let green = 0.5 + 0.5 * noise - blue * coeff;
    [red(column), green, blue].map(|level| (255.0 * level.clamp(0.0, 1.0)).round() as u8)
}

fn layout(size: Size, channels: impl Fn(i32) -> [u8; 3]) -> Vec<Rectangle> {
    const FRAME: [u8; 3] = [40; 3];
    const INK: [u8; 3] = [220; 3];
    let [width, height] = size.floats();
    let margin = width * LABEL_SPACE / SIZE.width as f32;
    let (across, down) = ((width - margin) / COLUMNS as f32, height / ROWS.len() as f32);
    let gap = (across.min(down) / 48.0).round();
    let dot = (margin / 40.0).min(down / 12.0).floor();

    let mut rectangles = vec![([margin, 0.0, width - margin, height], FRAME)];
    for (row, (label, shown)) in (0_u8..).zip(ROWS) {
        let top = down * f32::from(row);
        for column in 0..COLUMNS {
            let (left, levels) = (margin + across * column as f32, channels(column));
            let cell = [left + gap, top + gap, across - 2.0 * gap, down - 2.0 * gap];
            rectangles.push((cell, [0, 1, 2].map(|channel| shown[channel] * levels[channel])));
            // The notebook's blue is too faint to read as a colour, so a gauge repeats each level.
            if let Some(&level) = levels.get(usize::from(row)) {
                let [left, top, width, height] = cell;
                let filled = height * f32::from(level) / 255.0;
                rectangles.push(([left, top + height - filled, width / 8.0, filled], INK));
            }
        }
        let top = (top + 0.5 * down - 3.5 * dot).round();
        for (place, letter) in (1_u8..).zip(label.chars()) {
            let glyph = glyph(letter);
            let dots =
                Size::new(5, 7).positions().filter(|&(x, y)| glyph[y as usize] << x & 16 > 0);
            rectangles.extend(dots.map(|(x, y)| {
                let left = dot * (6.0 * f32::from(place) - 1.0 + x as f32);
                ([left, top + dot * y as f32, dot, dot], INK)
            }));
        }
    }
    rectangles
}

/// Seven rows of five dots, for the letters of the labels.
fn glyph(letter: char) -> [u8; 7] {
    match letter {
        'B' => [30, 17, 17, 30, 17, 17, 30],
        'D' => [30, 17, 17, 17, 17, 17, 30],
        'E' => [31, 16, 16, 30, 16, 16, 31],
        'G' => [14, 17, 16, 19, 17, 17, 14],
        'I' => [14, 4, 4, 4, 4, 4, 14],
        'L' => [16, 16, 16, 16, 16, 16, 31],
        'M' => [17, 27, 21, 21, 17, 17, 17],
        'N' => [17, 25, 25, 21, 19, 19, 17],
        'R' => [30, 17, 17, 30, 20, 18, 17],
        'U' => [17, 17, 17, 17, 17, 17, 14],
        'X' => [17, 17, 10, 4, 10, 17, 17],
        _ => [0; 7],
    }
}

fn mesh(gpu: &Gpu, size: Size, rectangles: &[Rectangle]) -> Result<Mesh> {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (&([left, top, width, height], colour), first) in rectangles.iter().zip((0..).step_by(4)) {
        for corner in [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]] {
            // On whole pixels, so that every GPU fills the same ones.
            let pixel = [left + corner[0], top + corner[1]].map(f32::round);
            vertices.extend([0, 1].map(|axis| pixel[axis] / size.floats()[axis]));
            vertices.extend(colour.map(|level| f32::from(level) / 255.0));
        }
        indices.extend([0, 1, 2, 2, 1, 3].map(|index: u16| first + index));
    }
    Mesh::new(gpu, &[2, 3], &vertices, &indices)
}
