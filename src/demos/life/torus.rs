//! The grid on a lit torus. The original's radii, motion, camera and light are lost: these are ours.

use std::f32::consts::TAU;

use glam::{Mat3, Vec3};

use crate::demos::Frame;
use crate::gl::{Compiler, Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Surface, Texture};
use crate::{Result, Size};

pub const SHADERS: [&str; 2] = ["life/torus.vert", "life/torus.frag"];
/// From the middle to the tube's centre line, and from that to the surface.
const RING: f32 = 1.0;
const TUBE: f32 = 0.55;
/// Squares around the ring and around the tube.
const SQUARES: Size = Size::new(96, 48);
/// The camera's distance, and its focal length in halves of the picture's shorter side.
const DISTANCE: f32 = 4.5;
const FOCAL_LENGTH: f32 = 2.6;
/// Frames to a whole turn, after which the motion repeats.
const PERIOD: u32 = 1200;
/// What the original clears its screen to.
const BACKGROUND: [f32; 4] = [56.0 / 255.0, 62.0 / 255.0, 61.0 / 255.0, 1.0];

pub struct Torus {
    program: Program,
    mesh: Mesh,
}

impl Torus {
    pub fn new(gpu: &Gpu, compiler: &Compiler, picture: Size) -> Result<Self> {
        let descriptor = ProgramDescriptor::new(SHADERS[0], SHADERS[1])
            .attributes(&["position", "normal", "onGrid"])
            .number("DISTANCE", DISTANCE)
            .number("REACH", RING + TUBE)
            .constant("lens", lens(picture))
            .uniforms(&["turn", "canvas"]);
        Ok(Self { program: Program::new(gpu, compiler, &descriptor)?, mesh: mesh(gpu)? })
    }

    pub fn draw(&self, frame: &Frame, canvas: &Texture, target: &Surface) {
        let how = Draw { load: LoadOp::Clear(BACKGROUND), ..Draw::default() };
        self.program.draw_with(how, &self.mesh, target, &[turn(frame).into(), canvas.into()]);
    }
}

/// The point of the grid that a point of the picture shows, both from 0 to 1.
pub fn grid_under(frame: &Frame, picture: Size, place: [f32; 2]) -> Option<[f32; 2]> {
    let (turn_back, lens) = (turn(frame).transpose(), lens(picture));
    let [right, up] = [0, 1].map(|axis| (2.0 * place[axis] - 1.0) / lens[axis]);
    let mut depth = 0.0;
    // Sphere tracing, in the torus's own frame.
    for _ in 0..200 {
        let seen = Vec3::new(depth * right, depth * up, DISTANCE - depth);
        let [x, y, z] = (turn_back * seen).to_array();
        let outwards = x.hypot(y) - RING;
        let gap = outwards.hypot(z) - TUBE;
        if gap < 1e-4 {
            return Some(
                [y.atan2(x), z.atan2(outwards)].map(|angle| (angle / TAU).rem_euclid(1.0)),
            );
        }
        depth += gap / right.hypot(up).hypot(1.0);
        if depth > 2.0 * DISTANCE {
            break;
        }
    }
    None
}

fn lens(picture: Size) -> [f32; 2] {
    let [width, height] = picture.floats();
    [width, height].map(|side| FOCAL_LENGTH * width.min(height) / side)
}

/// The torus spins about its own axis, leans back, and swings round.
fn turn(frame: &Frame) -> Mat3 {
    const LEAN: f32 = -0.8;
    let angle = TAU * (frame.index % PERIOD) as f32 / PERIOD as f32;
    Mat3::from_rotation_y(angle) * Mat3::from_rotation_x(LEAN) * Mat3::from_rotation_z(angle)
}

fn mesh(gpu: &Gpu) -> Result<Mesh> {
    // Each seam has its vertices twice, for the two edges of the grid that meet there.
    let corners = SQUARES.map(|side| side + 1);
    let vertex = |(column, row): (u32, u32)| {
        let (u, v) = (column as f32 / SQUARES.width as f32, row as f32 / SQUARES.height as f32);
        let [(y, x), (z, outwards)] = [u, v].map(|share| libm::sincosf(TAU * share.fract()));
        let radius = RING + TUBE * outwards;
        [radius * x, radius * y, TUBE * z, outwards * x, outwards * y, z, u, v]
    };
    let vertices: Vec<_> = corners.positions().flat_map(vertex).collect();
    Mesh::sheet(gpu, &[3, 3, 2], &vertices, SQUARES)
}
