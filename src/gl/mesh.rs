//! Triangles with 16-bit indices.

use std::cell::Cell;
use std::rc::Rc;

use glow::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, HasContext};

use super::Gpu;
use super::gpu::Driver;
use crate::{Result, Size};

/// Triangles, in buffers on the GPU.
pub struct Mesh {
    driver: Rc<Driver>,
    vertices: glow::Buffer,
    indices: glow::Buffer,
    pub(super) index_count: Cell<i32>,
    /// The floats in each attribute of a vertex, in the order in which a program names them.
    layout: Vec<i32>,
    vertex_count: usize,
    index_capacity: usize,
}

impl Mesh {
    /// `vertices` holds each vertex's attributes in turn; `layout` gives their lengths.
    ///
    /// Panics if an index names no vertex, since a driver may then read past its buffer.
    pub fn new(gpu: &Gpu, layout: &[i32], vertices: &[f32], indices: &[u16]) -> Result<Self> {
        assert!(layout.iter().all(|length| (1..=4).contains(length)), "layout {layout:?}");
        // With no attributes nothing is read, whatever the index.
        let floats = layout.iter().sum::<i32>() as usize;
        let vertex_count = vertices.len().checked_div(floats).unwrap_or(usize::MAX);
        check_indices(indices, vertex_count);
        let gl = gpu.driver.gl();
        let upload = |kind, bytes| unsafe {
            let buffer = gl.create_buffer().map_err(|cause| gpu.driver.refusal(cause))?;
            gpu.driver.bind_desktop_vertex_array();
            gl.bind_buffer(kind, Some(buffer));
            gl.buffer_data_u8_slice(kind, bytes, glow::STATIC_DRAW);
            Result::<_>::Ok(buffer)
        };
        Ok(Self {
            driver: gpu.driver.clone(),
            vertices: upload(ARRAY_BUFFER, bytemuck::cast_slice(vertices))?,
            indices: upload(ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices))?,
            index_count: Cell::new(indices.len() as i32),
            layout: layout.to_vec(),
            vertex_count,
            index_capacity: indices.len(),
        })
    }

    /// Two triangles for each of `squares`. `vertices` holds their corners, a row at a time.
    pub fn sheet(gpu: &Gpu, layout: &[i32], vertices: &[f32], squares: Size) -> Result<Self> {
        let above = squares.width + 1;
        let square = |(x, y): (u32, u32)| {
            [0, 1, above, above, 1, above + 1].map(|step| (y * above + x + step) as u16)
        };
        Self::new(gpu, layout, vertices, &Vec::from_iter(squares.positions().flat_map(square)))
    }

    /// One attribute, running from (0, 0) to (1, 1).
    pub fn rectangle(gpu: &Gpu) -> Result<Self> {
        Self::rectangles(gpu, &[([0.0; 2], [1.0; 2], [])])
    }

    /// For each (bottom left, top right, extra), a rectangle whose one attribute is the corner
    /// followed by the extra values.
    pub fn rectangles<const N: usize>(
        gpu: &Gpu,
        rectangles: &[([f32; 2], [f32; 2], [f32; N])],
    ) -> Result<Self> {
        assert!(4 * rectangles.len() <= usize::from(u16::MAX), "too many for 16-bit indices");
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for (&([left, bottom], [right, top], extra), first) in
            rectangles.iter().zip((0..).step_by(4))
        {
            for corner in [[left, bottom], [right, bottom], [left, top], [right, top]] {
                vertices.extend(corner.into_iter().chain(extra));
            }
            indices.extend([0, 1, 2, 2, 1, 3].map(|index: u16| first + index));
        }
        Self::new(gpu, &[2 + N as i32], &vertices, &indices)
    }

    /// Draws these from now on. Panics if there are more than the mesh was made with, or if one
    /// names no vertex.
    pub fn replace_indices(&self, indices: &[u16]) {
        assert!(indices.len() <= self.index_capacity, "more indices than the mesh has room for");
        check_indices(indices, self.vertex_count);
        self.bind();
        let bytes = bytemuck::cast_slice(indices);
        unsafe { self.driver.gl().buffer_sub_data_u8_slice(ELEMENT_ARRAY_BUFFER, 0, bytes) };
        self.index_count.set(indices.len() as i32);
    }

    pub(super) fn bind(&self) {
        let gl = self.driver.gl();
        let stride = 4 * self.layout.iter().sum::<i32>();
        let (count, mut offset) = (self.layout.len() as u32, 0);
        self.driver.bind_desktop_vertex_array();
        unsafe {
            gl.bind_buffer(ARRAY_BUFFER, Some(self.vertices));
            gl.bind_buffer(ELEMENT_ARRAY_BUFFER, Some(self.indices));
            for (index, &length) in (0..).zip(&self.layout) {
                gl.enable_vertex_attrib_array(index);
                gl.vertex_attrib_pointer_f32(index, length, glow::FLOAT, false, stride, offset);
                offset += 4 * length;
            }
            for index in count..self.driver.enabled_attributes.replace(count) {
                gl.disable_vertex_attrib_array(index);
            }
        }
    }
}

fn check_indices(indices: &[u16], vertex_count: usize) {
    let last = indices.iter().copied().fold(0, u16::max);
    assert!(
        indices.is_empty() || usize::from(last) < vertex_count,
        "index {last} is past the mesh's {vertex_count} vertices"
    );
}

impl Drop for Mesh {
    fn drop(&mut self) {
        unsafe {
            self.driver.gl().delete_buffer(self.vertices);
            self.driver.gl().delete_buffer(self.indices);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangle(indices: &[u16]) -> Mesh {
        Mesh::new(&crate::host::headless::open(None).unwrap(), &[2], &[0.0; 6], indices).unwrap()
    }

    #[test]
    #[should_panic = "index 3 is past the mesh's 3 vertices"]
    fn an_index_past_the_vertices_is_refused() {
        triangle(&[0, 1, 3]);
    }

    #[test]
    #[should_panic = "index 9 is past"]
    fn so_is_one_that_comes_later() {
        triangle(&[0, 1, 2]).replace_indices(&[0, 9, 2]);
    }

    #[test]
    #[should_panic = "more indices than"]
    fn so_are_more_than_its_buffer_holds() {
        triangle(&[0, 1, 2]).replace_indices(&[0; 6]);
    }
}
