//! Probes of `sin`, on which most shaders' noise stands.

use glsl::Floats;
use retro_gles::gl::{Compiler, ProgramDescriptor, Target, Texture};
use retro_gles::{Gpu, Grid, Result, Size};

use super::{Finding, draw};

pub fn error(gpu: &Gpu) -> Result<Vec<Finding>> {
    const STRIDE: f32 = 1.0 / 32.0;
    let row = Size::new(256, 1);
    let indices = Texture::new(gpu, &Grid::from_fn(row, |x, _| [x as u8; 4]))?;
    let finding = |(near, middle): (&str, f32)| {
        let first = middle - 128.0 * STRIDE;
        let descriptor = ProgramDescriptor::cover(shader!("probes/sine.frag"))
            .constant("angles", [first, STRIDE])
            .uniforms(&["indices"]);
        let sines = draw(gpu, &descriptor, row, &[(&indices).into()])?;
        let miss = |(index, &[high, middle, low, negative]): (u32, &[u8; 4])| {
            let size = f64::from(u32::from_be_bytes([0, high, middle, low])) / f64::from(1 << 23);
            let exact = (f64::from(first) + f64::from(index) * f64::from(STRIDE)).sin();
            (if negative > 127 { -size } else { size } - exact).abs()
        };
        let worst = (0..).zip(sines.values()).map(miss).fold(0.0, f64::max);
        let meaning = match worst {
            ..1e-5 => format!("sin is as good as a 32-bit float near {near}."),
            ..4e-3 => format!(
                "Near {near} the error is too small to see in a colour, but it changes any hash."
            ),
            _ => format!(
                "Near {near} the error shows: keep angles small, and reduce times on the CPU."
            ),
        };
        Ok(Finding::new(format!("error of highp sin near {near}"), format!("{worst:.1e}"), meaning))
    };
    [("0", 0.0), ("10^4", 1e4)].into_iter().map(finding).collect()
}

pub fn hash(gpu: &Gpu) -> Result<Vec<Finding>> {
    let field = Size::new(128, 128);
    let finding = |(qualifier, floats)| {
        let descriptor =
            ProgramDescriptor::cover(shader!("probes/hash.frag")).constant("cellCount", field);
        let mut counts = [0u64; 16];
        let drawn = Target::drawn(gpu, &Compiler::new(floats), field, &descriptor, &[])?;
        for texel in drawn.read()?.values() {
            counts[usize::from(texel[0] / 16)] += 1;
        }
        let even_share = field.area() / 16;
        let (measured, meaning) = match counts
            .iter()
            .all(|count| (even_share / 2..even_share * 2).contains(count))
        {
            true => ("noise", "The usual hash is even here, but its values are this GPU's own."),
            false => {
                ("no noise", "The usual hash collapses to a few values: take noise from a texture.")
            }
        };
        Ok(Finding::new(format!("fract(sin()) in {qualifier}"), measured, meaning))
    };
    [("mediump", Floats::Medium), ("highp", Floats::High)].into_iter().map(finding).collect()
}
