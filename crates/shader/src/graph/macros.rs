//! The passes of one file: glslViewer's, which a macro tells apart, and twigl's second output.

use retro_gles::Size;
use retro_gles::gl::{Filter, Wrap};

use super::pyramid::add_pyramid;
use super::{Channel, Graph, Input, Pass, PassKind, PassSize};
use crate::dialects::{Dialect, Outline};

/// Of each kind. glslViewer has no limit, but a pass can read only 8 on a small GPU.
const MOST_BUFFERS: usize = 32;
const MOST_PYRAMIDS: usize = 4;

/// `graph` has one pass, whose outline is given.
pub fn split_by_macros(graph: &mut Graph, outline: &Outline) {
    match outline.dialect {
        Dialect::GlslViewer => glslviewer(graph, outline),
        Dialect::Twigl => second_output(graph, outline, "backbuffer"),
        Dialect::TwiglGeek => second_output(graph, outline, "b"),
        _ => {}
    }
}

fn glslviewer(graph: &mut Graph, outline: &Outline) {
    let mut image = graph.passes.remove(0);
    let (text, mut channels) = (glsl::decode_text(&image.text.bytes), Vec::new());
    let mut offer_last = |graph: &Graph, sampler: String| {
        let usual = Channel::from(Input::Buffer(graph.passes.len() - 1));
        channels.push((
            sampler,
            match graph.passes[graph.passes.len() - 1].kind {
                PassKind::Supplied => Channel { filter: Some(Filter::Nearest), ..usual },
                _ => Channel { wrap: Some(Wrap::Repeat), ..usual },
            },
        ));
    };
    let pyramids = if outline.mentions("PYRAMID_ALGORITHM") { 0 } else { MOST_PYRAMIDS };
    for (name, define, sampler, most) in [
        ("buffer", "BUFFER_", "u_buffer", MOST_BUFFERS),
        ("double-buffer", "DOUBLE_BUFFER_", "u_doubleBuffer", MOST_BUFFERS),
        ("pyramid", "PYRAMID_", "u_pyramid", pyramids),
    ] {
        for number in (0..most).filter(|number| outline.mentions(&format!("{define}{number}"))) {
            let (define, sampler) =
                (Some(format!("{define}{number}")), format!("{sampler}{number}"));
            let size = size_in_comment(&text, &sampler).unwrap_or(PassSize::Scaled(1.0));
            let pass = Pass::new(&format!("{name}-{number}"), image.text.clone(), PassKind::Buffer);
            graph.passes.push(Pass { define, size, ..pass });
            if name == "pyramid" {
                add_pyramid(graph);
            }
            offer_last(graph, sampler);
        }
    }
    if outline.mentions("POSTPROCESSING") {
        graph.passes.push(Pass::new("scene", image.text.clone(), PassKind::Picture));
        offer_last(graph, "u_scene".into());
        image.define = Some("POSTPROCESSING".into());
    }
    // The first entry for a name counts, so these stand only where no pass was found.
    for (sampler, what) in [
        ("u_pyramid0", "a convolution pyramid with an algorithm of its own"),
        ("u_flood0", "a jump flood"),
        ("u_sceneDepth", "a 3D scene's depth"),
    ] {
        channels.push((sampler.into(), Input::Unsupported(what).into()));
    }
    graph.passes.push(image);
    for pass in graph.passes.iter_mut().filter(|pass| pass.kind != PassKind::Supplied) {
        pass.channels = channels.clone();
    }
}

/// `uniform sampler2D u_buffer0; // 512x256`, or `// 0.5` for half the picture's size.
fn size_in_comment(text: &str, sampler: &str) -> Option<PassSize> {
    let declarator = format!("{sampler};");
    let line = text.lines().find(|line| line.contains("uniform") && line.contains(&declarator))?;
    let comment = line.split_once(&declarator)?.1.trim_start().strip_prefix("//")?;
    let word = comment.split_whitespace().next()?;
    let fixed = word.parse().ok().filter(|size: &Size| size.area() > 0).map(PassSize::Fixed);
    fixed.or(word
        .parse()
        .ok()
        .filter(|scale: &f64| scale.is_normal() && *scale > 0.0)
        .map(PassSize::Scaled))
}

/// twigl draws two outputs at once, and shows the first. Here each has a pass.
fn second_output(graph: &mut Graph, outline: &Outline, stem: &str) {
    let second = format!("{stem}1");
    if outline.mentions(&second) && ["o1", "location"].iter().any(|name| outline.mentions(name)) {
        let pass = Pass::new("output-1", graph.passes[0].text.clone(), PassKind::Buffer);
        graph.passes.insert(0, Pass { output: 1, ..pass });
        let channels =
            [(second, Input::LastFrame(0).into()), (format!("{stem}0"), Input::Buffer(1).into())];
        graph.passes.iter_mut().for_each(|pass| pass.channels = channels.to_vec());
    }
}
