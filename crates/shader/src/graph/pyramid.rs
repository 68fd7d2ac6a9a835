//! glslViewer's convolution pyramid, as passes of ours.

use retro_gles::gl::Filter;

use super::{Channel, Graph, Input, Pass, PassKind, PassSize, Text};

const FILE: &str = "pyramid.frag";
/// As in glslViewer. A smaller picture leaves the last ones at a single texel, and unused.
const LEVELS: u32 = 12;

/// Adds the passes that fill in the graph's last one. The last of them has the result.
pub fn add_pyramid(graph: &mut Graph) {
    let top = graph.passes.len() - 1;
    let (name, size) = (graph.passes[top].name.clone(), graph.passes[top].size);
    let text =
        Text { name: FILE.into(), bytes: include_bytes!("../../glsl/pyramid.frag")[..].into() };
    let level = |way: &str, level: u32, reads: &[(&str, usize)]| {
        let size = match size {
            PassSize::Scaled(scale) => PassSize::Scaled(scale / f64::from(1 << level)),
            PassSize::Fixed(size) => PassSize::Fixed(size.map(|side| (side >> level).max(1))),
        };
        let channel = |&(sampler, pass): &(&str, usize)| {
            let filter = Some(if pass == top { Filter::Linear } else { Filter::Nearest });
            (sampler.to_owned(), Channel { filter, ..Input::Buffer(pass).into() })
        };
        let (define, channels) =
            ((way == "up").then(|| "ON_THE_WAY_UP".into()), reads.iter().map(channel).collect());
        Pass {
            define,
            size,
            channels,
            ..Pass::new(&format!("{name}-{way}-{level}"), text.clone(), PassKind::Supplied)
        }
    };
    let down = |level: u32| top + level as usize;
    graph
        .passes
        .extend((1..=LEVELS).map(|at| level("down", at, &[("pyramidFiner", down(at - 1))])));
    for at in (0..LEVELS).rev() {
        let coarser = graph.passes.len() - 1;
        let reads = [
            ("pyramidFiner", down(at)),
            ("pyramidCoarser", coarser),
            ("pyramidBottom", down(at + 1)),
        ];
        graph.passes.push(level("up", at, &reads));
    }
}
