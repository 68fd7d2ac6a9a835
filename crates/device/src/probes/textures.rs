//! Probes of textures: addressing, odd sizes, and copies.

use retro_gles::compare::Status;
use retro_gles::gl::{Blit, Compiler, Mesh, PingPong, Program, ProgramDescriptor, Target, Texture};
use retro_gles::{Gpu, Grid, Result, Size};

use super::Finding;

pub fn addressing(gpu: &Gpu) -> Result<Vec<Finding>> {
    const WAYS: [(&str, &str); 3] = [
        (
            "in mediump",
            "A wider texture reads wrong neighbours if their coordinates are computed in mediump.",
        ),
        (
            "in highp",
            "This is as wide as a grid can be if its fragment shader computes its neighbours' coordinates.",
        ),
        ("by a varying", "This is as wide as a grid can be if its vertex shader computes them."),
    ];
    let limit = gpu.capabilities().max_texture_size;
    let descriptor =
        ProgramDescriptor::new(shader!("probes/neighbour.vert"), shader!("probes/neighbour.frag"))
            .uniforms(&["row", "vertexStride", "stride"]);
    let (program, rectangle) =
        (Program::new(gpu, &Compiler::DECLARED, &descriptor)?, Mesh::rectangle(gpu)?);
    let label = |x: u32| (x % 251) as u8;
    // For each way, whether every texel but the last finds the one to its right.
    let exact_at = |width: u32| -> Result<[bool; 3]> {
        let size = Size::new(width, 1);
        let (row, target) = (
            Texture::new(gpu, &Grid::from_fn(size, |x, _| [label(x); 4]))?,
            Target::new(gpu, size)?,
        );
        let stride = (1.0 / width as f32).into();
        program.draw(&rectangle, &target, &[(&row).into(), stride, stride]);
        let found = target.read()?;
        Ok([0, 1, 2].map(|way| (1..width).all(|x| found[(x - 1, 0)][way] == label(x))))
    };

    let (mut widest, mut holds) = ([0; 3], [true; 3]);
    for width in (4..).map(|power| 1 << power).take_while(|&width| width <= limit) {
        // Powers of two are the easy case; the widths just under them are the hard one.
        for exact in [exact_at(width - width / 16 - 1)?, exact_at(width)?] {
            holds = [0, 1, 2].map(|way| holds[way] && exact[way]);
        }
        widest = [0, 1, 2].map(|way| if holds[way] { width } else { widest[way] });
    }
    let finding = |((way, meaning), width): ((&str, &str), u32)| {
        if width == 0 {
            let meaning = "Even in a texture 16 wide, which any precision can address, a texel reads the wrong neighbour.";
            let finding = Finding::new(
                format!("neighbours addressed {way}"),
                "wrong at every width",
                meaning,
            );
            return Finding { unfinished: Some(Status::Fail), ..finding };
        }
        Finding::new(
            format!("neighbours addressed {way}"),
            format!("exact up to {width} texels"),
            meaning,
        )
        .claimed(format!("textures up to {limit}"))
    };
    Ok(WAYS.into_iter().zip(widest).map(finding).collect())
}

pub fn odd_sizes(gpu: &Gpu) -> Result<Vec<Finding>> {
    let texels = Grid::from_fn(Size::new(37, 11), |x, y| [x as u8 * 6, y as u8 * 20, 99, 255]);
    let target = Target::new(gpu, texels.size())?;
    Blit::new(gpu, &Compiler::DECLARED)?.copy(&Texture::new(gpu, &texels)?, &target);
    let is_full = gpu.extensions().iter().any(|name| name.ends_with("OES_texture_npot"));
    let (measured, meaning) = match (target.read()? == texels, is_full) {
        (false, _) => (
            "wrong",
            "Even clamped ones fail, which ES 2.0 forbids: pad textures to powers of two.",
        ),
        (true, true) => (
            "right when clamped",
            "They work; repeating and mipmaps are an extension that other GPUs lack.",
        ),
        (true, false) => {
            ("right when clamped", "They work, but read black if they repeat or have mipmaps.")
        }
    };
    let claim = if is_full { "with repeat and mipmaps" } else { "clamped only" };
    Ok(vec![Finding::new("textures that are no power of two", measured, meaning).claimed(claim)])
}

pub fn ping_pong(gpu: &Gpu) -> Result<Vec<Finding>> {
    const COPIES: u32 = 1000;
    let bytes = Grid::from_fn(Size::new(16, 16), |x, y| {
        [0, 85, 170, 1].map(|turn: u8| turn.wrapping_add((16 * y + x) as u8))
    });
    let rectangle = Mesh::rectangle(gpu)?;
    let finding = |qualifier| {
        let descriptor = ProgramDescriptor::cover(shader!("probes/copy.frag"))
            .define("QUALIFIER", qualifier)
            .uniforms(&["source"]);
        let (program, mut pair) =
            (Program::new(gpu, &Compiler::DECLARED, &descriptor)?, PingPong::new(gpu, &bytes)?);
        for _ in 0..COPIES {
            pair.advance(|source, next| program.draw(&rectangle, next, &[source.into()]));
        }
        let after = pair.current().read()?;
        let changed = after
            .values()
            .iter()
            .zip(bytes.values())
            .filter(|(after, before)| after != before)
            .count();
        let (measured, meaning) = match changed {
            0 => (
                "all survive".into(),
                "RGBA bytes can hold a simulation's state for as long as it runs.",
            ),
            _ => (
                format!("{changed} of 256 texels change"),
                "State kept in bytes drifts: round each channel in mediump before writing it.",
            ),
        };
        Ok(Finding::new(format!("bytes after {COPIES} {qualifier} copies"), measured, meaning))
    };
    ["lowp", "mediump"].into_iter().map(finding).collect()
}
