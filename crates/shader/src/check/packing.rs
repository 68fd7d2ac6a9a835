//! Whether a shader's inputs fit a GPU's limits, by the packing rules of Appendix A.7.

use std::cmp::Reverse;

use glsl::tree::{Element, Module, Origin, Stage, Storage, Type, Usage};
use glsl::{Limits, Note, Problem, StageLimits};

use crate::dialects::{Uniform, flatten};

/// Columns and rows in a grid that is four columns wide.
type Shape = (usize, usize);

/// A note for each limit that the shader is past.
pub fn past_limits(module: &Module, limits: &Limits) -> Vec<Note> {
    let (stage, usage, mut notes) = (module.stage, Usage::of(module), Vec::new());
    let StageLimits { uniform_vectors, samplers } = limits.of(stage);
    let mut limit = |problem, storage, rows, what: &str, shape: fn(&Uniform) -> Option<Shape>| {
        let (mut shapes, mut span) = (Vec::new(), module.entry_span());
        for (_, variable) in module.globals_in(storage).filter(|(id, _)| usage.is_live[*id]) {
            let before = shapes.len();
            shapes.extend(flatten(module, variable).iter().filter_map(shape));
            if shapes.len() > before && variable.origin == Origin::User {
                span = variable.span;
            }
        }
        if !fits(shapes, rows) {
            notes.push(Note {
                problem,
                span,
                message: format!("the {stage} shader needs more than {rows} {what}"),
            });
        }
    };
    limit(
        Problem::TooManyUniforms,
        Storage::Uniform,
        uniform_vectors,
        "vectors of uniforms",
        packed,
    );
    limit(Problem::TooManySamplers, Storage::Uniform, samplers, "samplers", |part| {
        part.ty.is_sampler().then_some((4, part.array_length.unwrap_or(1)))
    });
    limit(
        Problem::TooManyAttributes,
        Storage::Attribute,
        limits.attributes,
        "attribute vectors",
        |part| packed(part).map(|(_, rows)| (4, rows)),
    );
    // Only what the fragment shader reads has to be carried.
    if stage == Stage::Fragment {
        limit(
            Problem::TooManyVaryings,
            Storage::Varying,
            limits.varyings,
            "vectors of varyings",
            packed,
        );
    }
    notes
}

fn packed(part: &Uniform) -> Option<Shape> {
    let (size, count) = (usize::from(Type::from(part.ty).size()), part.array_length.unwrap_or(1));
    match part.ty {
        Element::Matrix(2, _) => Some((4, 2 * count)),
        Element::Matrix(..) => Some((size, size * count)),
        Element::Vector(..) => Some((size, count)),
        _ => None,
    }
}

fn fits(mut shapes: Vec<Shape>, rows: usize) -> bool {
    shapes.sort_by_key(|&shape| Reverse(shape));
    let mut free = [rows; 4];
    shapes.into_iter().all(|(width, height)| {
        let has_room =
            |&first: &usize| free[first..first + width].iter().all(|&rows| rows >= height);
        let first = match width {
            1 => (0..4).filter(has_room).min_by_key(|&column| free[column]),
            2 => [0, 2].into_iter().find(has_room),
            _ => Some(0).filter(has_room),
        };
        first
            .map(|first| free[first..first + width].iter_mut().for_each(|rows| *rows -= height))
            .is_some()
    })
}
