//! Draws egui's triangles with our own GL layer, and so within ES 2.0.

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData, Rect, TexturesDelta};
use retro_gles::gl::{
    Blend, Compiler, Draw, Filter, LoadOp, Mesh, Part, Program, ProgramDescriptor, Sampling,
    ShaderSource, Surface, Texture,
};
use retro_gles::{Gpu, Grid, Result, Size};

pub struct Painter {
    gpu: Gpu,
    program: Program,
    /// The letters. The panel shows no other picture.
    atlas: Option<Texture>,
    /// Each with the rectangle, in points, outside which it is not drawn.
    meshes: Vec<(Mesh, Rect)>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let vertex = ShaderSource::new("panel.vert", include_str!("../../glsl/panel.vert"));
        let fragment = ShaderSource::new("panel.frag", include_str!("../../glsl/panel.frag"));
        let descriptor = ProgramDescriptor::new(vertex, fragment)
            .attributes(&["placeAndTexel", "colour"])
            .uniforms(&["points", "atlas"])
            .blending(Blend::Premultiplied);
        let program = Program::new(gpu, &Compiler::HIGH, &descriptor)?;
        Ok(Self { gpu: gpu.clone(), program, atlas: None, meshes: Vec::new() })
    }

    /// Takes a new layout, in place of the last.
    pub fn load(
        &mut self,
        primitives: Vec<ClippedPrimitive>,
        mut textures: TexturesDelta,
    ) -> Result<()> {
        let changes = std::mem::take(&mut textures.set);
        textures.clear();
        changes.into_values().flatten().try_for_each(|change| self.change_atlas(&change))?;

        self.meshes.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            for part in mesh.split_to_u16() {
                let vertices = Vec::from_iter(part.vertices.iter().flat_map(|vertex| {
                    let place = [vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y];
                    place.into_iter().chain(vertex.color.to_normalized_gamma_f32())
                }));
                let mesh = Mesh::new(&self.gpu, &[4, 4], &vertices, &part.indices)?;
                self.meshes.push((mesh, clip_rect));
            }
        }
        Ok(())
    }

    fn change_atlas(&mut self, change: &ImageDelta) -> Result<()> {
        let ImageData::Color(image) = &change.image;
        let size = Size::new(image.width() as u32, image.height() as u32);
        let texels = Grid::from_fn(size, |x, y| image[(x as usize, y as usize)].to_array());
        match (change.pos, &self.atlas) {
            (Some([x, y]), Some(atlas)) => atlas.write((x as u32, y as u32), &texels),
            _ => {
                let atlas = self.atlas.insert(Texture::new(&self.gpu, &texels)?);
                atlas.set_sampling(Sampling { filter: Filter::Linear, ..Sampling::default() });
            }
        }
        Ok(())
    }

    /// Lays the layout over what `surface` holds, at `scale` pixels a point.
    pub fn paint(&self, surface: &Surface, scale: f32) {
        let Some(atlas) = &self.atlas else { return };
        let points = surface.size().floats().map(|side| side / scale);
        for (mesh, clip) in &self.meshes {
            let part = pixels_within(*clip * scale, surface.size());
            if part.1.area() > 0 {
                let how = Draw { load: LoadOp::Load, only_part: Some(part), ..Draw::default() };
                self.program.draw_with(how, mesh, surface, &[points.into(), atlas.into()]);
            }
        }
    }
}

/// egui counts rows from the top, and GL from the bottom.
fn pixels_within(clip: Rect, surface: Size) -> Part {
    let column = |x: f32| (x.round() as u32).min(surface.width);
    let row = |y: f32| surface.height.saturating_sub(y.round() as u32);
    let (left, bottom) = (column(clip.left()), row(clip.bottom()));
    let (right, top) = (column(clip.right()), row(clip.top()));
    ((left, bottom), Size::new(right.saturating_sub(left), top.saturating_sub(bottom)))
}
