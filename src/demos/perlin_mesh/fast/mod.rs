//! The fast way: one matrix from the CPU and no empty triangles. A software renderer gets only the
//! triangles that show.

mod horizon;
mod rows;
mod sparse;

use glam::{Mat3, Vec3};

use self::sparse::Sparse;
use super::camera::Camera;
use super::sheet::{self, SIDE, Triangle, square};
use super::{Exposure, Sheet};
use crate::demos::Frame;
use crate::gl::{Compiler, Gpu, Mesh, Program, ProgramDescriptor, Surface};
use crate::{Result, Size};

/// The entry takes 0.7 for both the sine and the cosine of its tilt.
const TILT: Mat3 = Mat3::from_cols(Vec3::X, Vec3::new(0.0, 0.7, 0.7), Vec3::new(0.0, -0.7, 0.7));

pub struct Fast {
    program: Program,
    mesh: Mesh,
    /// Picks each frame's triangles, on a software renderer. A GPU draws all in less time.
    sparse: Option<Sparse>,
}

impl Fast {
    pub fn new(
        gpu: &Gpu,
        compiler: &Compiler,
        vertices: Vec<[f32; 3]>,
        pixels: Size,
    ) -> Result<Self> {
        let descriptor =
            ProgramDescriptor::new("perlin_mesh/fast/mesh.vert", "perlin_mesh/fast/mesh.frag")
                .attributes(&["position"])
                .uniforms(&["view", "jitter"]);
        let triangles = banded_triangles(pixels);
        let picks = gpu.is_software() && pixels.width.min(pixels.height) >= sparse::LEAST_SIDE;
        Ok(Self {
            program: Program::new(gpu, compiler, &descriptor)?,
            mesh: Mesh::new(gpu, &[3], vertices.as_flattened(), triangles.as_flattened())?,
            sparse: picks.then(|| Sparse::new(vertices)),
        })
    }
}

impl Sheet for Fast {
    fn needs_depth(&self) -> bool {
        self.sparse.is_none()
    }

    fn draw(&self, camera: &Camera, frame: &Frame, exposures: &[Exposure], target: &Surface) {
        let view = camera.adjustment * TILT * Mat3::from_rotation_z(-camera.angle(frame));
        if let Some(sparse) = &self.sparse {
            self.mesh.replace_indices(sparse.triangles(view, target.size()).as_flattened());
        }
        for &Exposure { how, jitter } in exposures {
            self.program.draw_with(how, &self.mesh, target, &[view.into(), jitter.into()]);
        }
    }
}

/// Every square, in bands so narrow that a row's vertices are still cached for the next row.
/// In a large picture the time goes on pixels instead, and whole rows fill those faster.
fn banded_triangles(pixels: Size) -> Vec<Triangle> {
    let width = if pixels.area() < 2_000_000 { 7 } else { SIDE };
    let band = |left: u16| {
        (0..SIDE - 1)
            .flat_map(move |y| (left..(left + width).min(SIDE - 1)).map(move |x| y * SIDE + x))
    };
    (0..SIDE - 1).step_by(width.into()).flat_map(band).flat_map(square).collect()
}
