//! The original's way: one draw of every triangle with the depth test, turned by the vertex shader.

use glam::{Mat4, Vec3};

use super::camera::Camera;
use super::sheet::{SIDE, Triangle, square};
use super::{Exposure, Sheet};
use crate::Result;
use crate::demos::Frame;
use crate::gl::{Compiler, Gpu, Mesh, Program, ProgramDescriptor, Surface};

pub const SHADERS: [&str; 2] = ["perlin_mesh/mesh.vert", "perlin_mesh/mesh.frag"];

pub struct Faithful {
    program: Program,
    mesh: Mesh,
}

impl Faithful {
    pub fn new(gpu: &Gpu, compiler: &Compiler, vertices: &[[f32; 3]]) -> Result<Self> {
        let descriptor = ProgramDescriptor::new(SHADERS[0], SHADERS[1])
            .attributes(&["position"])
            .uniforms(&["angle", "camera"]);
        Ok(Self {
            program: Program::new(gpu, compiler, &descriptor)?,
            mesh: Mesh::new(gpu, &[3], vertices.as_flattened(), triangles().as_flattened())?,
        })
    }
}

impl Sheet for Faithful {
    fn needs_depth(&self) -> bool {
        true
    }

    fn draw(&self, camera: &Camera, frame: &Frame, exposures: &[Exposure], target: &Surface) {
        for &Exposure { how, jitter: [x, y] } in exposures {
            let adjustment = Mat4::from_mat3_translation(camera.adjustment, Vec3::new(x, y, 0.0));
            let uniforms = [camera.angle(frame).into(), adjustment.into()];
            self.program.draw_with(how, &self.mesh, target, &uniforms);
        }
    }
}

/// Two for every vertex. Along the last row and column the entry leaves their indices at zero.
fn triangles() -> Vec<Triangle> {
    let is_inside = |first: u16| (first % SIDE).max(first / SIDE) < SIDE - 1;
    (0..SIDE * SIDE)
        .flat_map(|first| if is_inside(first) { square(first) } else { [[0; 3]; 2] })
        .collect()
}
