//! What passes draw to, when another pass or the next frame reads it.

use retro_gles::demos::Setup;
use retro_gles::gl::{
    Compiler, Filter, Format, Gpu, Mesh, PingPong, Program, ProgramDescriptor, Sampling,
    ShaderSource, Target, Texture,
};
use retro_gles::{Error, Result, Size, picture};

use super::graph::{Graph, Pass, PassKind};
use super::parameters::BUFFER_FORMAT;
use crate::dialects::Dialect;

/// By pass. None for a pass that nothing reads.
pub struct Buffers(pub Vec<Option<PingPong>>);

impl Buffers {
    pub fn of(&self, pass: usize) -> &PingPong {
        self.0[pass].as_ref().expect("a pass that is read has a buffer")
    }
}

/// The size and the format that each pass's buffer would have. The format is `None` where the host
/// has floats and this GPU has not.
pub fn shapes(
    gpu: &Gpu,
    setup: &Setup,
    graph: &Graph,
    dialect: Dialect,
) -> Vec<(Size, Option<Format>)> {
    let offered = match setup.values.choice(&BUFFER_FORMAT) {
        Some(format) => vec![format],
        None => vec![Format::Floats, Format::Halves],
    };
    let best =
        std::cell::LazyCell::new(|| offered.into_iter().find(|&format| gpu.draws_to(format)));
    let shape = |pass: &Pass| {
        let has_floats = pass.kind != PassKind::Picture || dialect.conventions().keeps_floats;
        (pass.size_in(setup.pixels()), if has_floats { *best } else { Some(Format::Bytes) })
    };
    graph.passes.iter().map(shape).collect()
}

/// A comment in a stranger's shader can ask for any size, so the sum has a limit too.
pub fn limit_total(file: &str, sizes: impl Iterator<Item = Size>) -> Result<()> {
    let most = 4 * picture::MAX_PIXELS;
    if sizes.map(Size::area).fold(0, u64::saturating_add) > most {
        return Err(Error::about(file, format!("its buffers have more than {most} pixels in all")));
    }
    Ok(())
}

pub fn allocate(gpu: &Gpu, file: &str, (size, format): (Size, Option<Format>)) -> Result<PingPong> {
    picture::check_area(size).map_err(|why| Error::about(file, why))?;
    let format = format.ok_or_else(|| {
        Error::Unsupported(format!(
            "{file} keeps floats from one pass or frame to the next, and this GPU cannot draw to \
             them: that takes GL_OES_texture_float or GL_OES_texture_half_float, and a driver that \
             draws to such a texture. --set {}=bytes keeps 256 levels from 0 to 1 instead",
            BUFFER_FORMAT.name
        ))
    })?;
    PingPong::cleared(gpu, size, format)
}

/// Copies a texture with its alpha and its floats, which a blit to the screen drops.
pub struct Copier {
    program: Program,
    rectangle: Mesh,
}

impl Copier {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let copy = ShaderSource::new("copy.frag", include_str!("../glsl/copy.frag"));
        let descriptor = ProgramDescriptor::cover(copy).uniforms(&["source"]);
        let program = Program::new(gpu, &Compiler::HIGH, &descriptor)?;
        program.skip_trial();
        Ok(Self { program, rectangle: Mesh::rectangle(gpu)? })
    }

    pub fn copy(&self, source: &Texture, target: &Target, filter: Filter) {
        source.set_sampling(Sampling { filter, ..Sampling::default() });
        self.program.draw(&self.rectangle, target, &[source.into()]);
    }
}
