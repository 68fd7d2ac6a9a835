//! Turning the picture, for a screen that is mounted on its side or upside down.

use strum::{EnumString, VariantNames};

use crate::gl::{Compiler, Mesh, Program, ProgramDescriptor, ShaderSource, Surface, Target};
use crate::{Gpu, Result, Size};

const VERTEX: &str = "#version 100
attribute vec4 cornerAndPlace;
varying vec2 place;

void main() {
    place = cornerAndPlace.zw;
    gl_Position = vec4(cornerAndPlace.xy * 2.0 - 1.0, 0.0, 1.0);
}";

/// How far the picture is turned on the screen, clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, VariantNames)]
pub enum Rotation {
    /// Not at all.
    #[default]
    #[strum(serialize = "0")]
    None,
    /// Its top is at the screen's right.
    #[strum(serialize = "90")]
    Quarter,
    /// Its top is at the screen's bottom.
    #[strum(serialize = "180")]
    Half,
    /// Its top is at the screen's left.
    #[strum(serialize = "270")]
    ThreeQuarters,
}

impl Rotation {
    /// The size of the picture that fills a screen of this size, and the other way round.
    pub fn size(self, size: Size) -> Size {
        match self {
            Self::None | Self::Half => size,
            Self::Quarter | Self::ThreeQuarters => Size::new(size.height, size.width),
        }
    }

    /// Where a place on a screen of this size is in the picture. Both count from the top left.
    pub fn place_in_picture(self, [x, y]: [f32; 2], screen: Size) -> [f32; 2] {
        let [width, height] = screen.floats();
        match self {
            Self::None => [x, y],
            Self::Quarter => [y, width - x],
            Self::Half => [width - x, height - y],
            Self::ThreeQuarters => [height - y, x],
        }
    }

    /// What a move in the picture comes to on the screen.
    pub fn move_on_screen(self, [right, down]: [f32; 2]) -> [f32; 2] {
        match self {
            Self::None => [right, down],
            Self::Quarter => [-down, right],
            Self::Half => [-right, -down],
            Self::ThreeQuarters => [down, -right],
        }
    }
}

/// Takes what is drawn for the screen, and puts it there turned.
pub struct Turntable {
    gpu: Gpu,
    upright: Target,
    screen: Size,
    program: Program,
    rectangle: Mesh,
}

impl Turntable {
    /// None where nothing needs turning.
    pub fn new(gpu: &Gpu, rotation: Rotation, screen: Size) -> Result<Option<Self>> {
        if rotation == Rotation::None {
            return Ok(None);
        }
        // GL counts rows from the bottom.
        let vertices = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[x, y]| {
            let [across, down] = rotation.place_in_picture([x, 1.0 - y], Size::new(1, 1));
            [x, y, across, 1.0 - down]
        });
        let descriptor =
            ProgramDescriptor::new(ShaderSource::new("turn.vert", VERTEX), "common/copy.frag")
                .attributes(&["cornerAndPlace"])
                .uniforms(&["source"]);
        Ok(Some(Self {
            gpu: gpu.clone(),
            upright: Target::new(gpu, rotation.size(screen))?.with_depth()?,
            screen,
            program: Program::new(gpu, &Compiler::HIGH, &descriptor)?,
            rectangle: Mesh::new(gpu, &[4], vertices.as_flattened(), &[0, 1, 2, 2, 1, 3])?,
        }))
    }

    /// Lets `draw` draw as if the screen were upright.
    pub fn show<T>(&self, draw: impl FnOnce() -> T) -> T {
        let drawn = self.gpu.with_screen_on(&self.upright, draw);
        let source = self.upright.texture().into();
        self.program.draw(&self.rectangle, &Surface::screen(self.screen), &[source]);
        drawn
    }
}

#[test]
fn a_move_in_the_picture_is_that_move_when_it_comes_back_from_the_screen() {
    let (screen, start) = (Size::new(30, 50), [10.0, 20.0]);
    for rotation in Rotation::VARIANTS.iter().map(|name| name.parse::<Rotation>().unwrap()) {
        let [right, down] = rotation.move_on_screen([3.0, 1.0]);
        let [from, to] = [start, [start[0] + right, start[1] + down]]
            .map(|place| rotation.place_in_picture(place, screen));
        assert_eq!([to[0] - from[0], to[1] - from[1]], [3.0, 1.0], "{rotation:?}");
    }
}
