//! From a shader's counts to what a board's compiler would make of it.
//!
//! `model.json` is fitted to Mesa's compilers by `scripts/small-gpus/forecast fit`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use glsl::execute::count::{self, Class, Counts};
use glsl::{Module, Profile, Span, Stage};
use serde::Deserialize;

use super::Fits;

/// A shader fits if a refusal is less likely than this, and does not if a fit is.
const SURE: f64 = 0.3;
/// A Mali-400's vertex shader holds this many instructions, and an estimate is good to this factor.
const MALI_VERTEX_INSTRUCTIONS: f64 = 512.0;
const MALI_VERTEX_ERROR: f64 = 1.25;
/// A GC2000 has 512 instructions, of which Mesa gives each stage half.
const GC2000_INSTRUCTIONS: usize = 256;

static FITTED: LazyLock<HashMap<Profile, Fitted>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("model.json")).expect("the script writes what this reads")
});

#[derive(Deserialize)]
struct Fitted {
    fragment: Costs,
    /// Only where the vertex processor is of another design.
    vertex: Option<Costs>,
    /// The log of the odds of a refusal: a constant, and the weights of the logs of the
    /// instructions, the numbers kept at once, and the longest block. `None` if none was seen.
    refusal: Option<[f64; 4]>,
}

/// In instructions.
#[derive(Deserialize)]
struct Costs {
    base: f64,
    each: BTreeMap<Class, f64>,
}

impl Costs {
    fn of(&self, counts: &BTreeMap<Class, f64>) -> f64 {
        let cost = |(class, count): (&Class, &f64)| self.each.get(class).unwrap_or(&1.0) * count;
        self.base + counts.iter().map(cost).sum::<f64>()
    }
}

pub struct Model {
    board: Profile,
    fitted: &'static Fitted,
}

/// For one stage of one pass.
pub struct Answer {
    pub instructions: Option<u32>,
    /// The instructions that one pixel runs.
    pub run: f64,
    pub has_loops: bool,
    /// Why it may not fit.
    pub doubt: Option<(Fits, String)>,
}

impl Model {
    pub fn of(board: Profile) -> Option<Self> {
        Some(Self { board, fitted: FITTED.get(&board)? })
    }

    /// The instructions that the whole GPU runs in a second, each for one pixel.
    pub fn rate(&self) -> f64 {
        let (at_once, hertz) = match self.board {
            // Twelve processors of four lanes.
            Profile::Pi3 => (48.0, 300e6),
            Profile::Mali400 => (2.0, 500e6),
            _ => (4.0, 594e6),
        };
        at_once * hertz
    }

    pub fn count(&self, module: &Module, trips: &dyn Fn(Span) -> Option<f64>) -> Option<Counts> {
        let is_scalar = matches!(
            (self.board, module.stage),
            (Profile::Pi3, _) | (Profile::Mali400, Stage::Vertex)
        );
        count::count(module, if is_scalar { 1 } else { 4 }, trips)
    }

    /// `counts` is `None` for a shader that was too large to count.
    pub fn answer(&self, stage: Stage, counts: Option<&Counts>) -> Answer {
        let Some(counts) = counts else {
            let has_no_limit = (self.board, stage) == (Profile::Mali400, Stage::Fragment);
            let fits = if has_no_limit { Fits::Maybe } else { Fits::No };
            let doubt = Some((fits, format!("the {stage} shader is too large to count")));
            return Answer { instructions: None, run: f64::INFINITY, has_loops: false, doubt };
        };
        let own = self.fitted.vertex.as_ref().filter(|_| stage == Stage::Vertex);
        let costs = own.unwrap_or(&self.fitted.fragment);
        let instructions = costs.of(&counts.code);
        Answer {
            instructions: Some(instructions.round() as u32),
            run: costs.of(&counts.run),
            has_loops: counts.code.contains_key(&Class::Loop),
            doubt: self.doubt(stage, counts, instructions).filter(|it| it.0 != Fits::Yes),
        }
    }

    fn doubt(&self, stage: Stage, counts: &Counts, instructions: f64) -> Option<(Fits, String)> {
        let too_long = |most: f64| {
            format!(
                "the {stage} shader has about {instructions:.0} instructions, and the board holds {most}"
            )
        };
        if (self.board, stage) == (Profile::Mali400, Stage::Vertex) {
            let share = instructions / MALI_VERTEX_INSTRUCTIONS;
            let fits = between(share, MALI_VERTEX_ERROR.recip(), MALI_VERTEX_ERROR);
            return Some((fits, too_long(MALI_VERTEX_INSTRUCTIONS)));
        }
        let [constant, weights @ ..] = self.fitted.refusal?;
        let sizes = [instructions, counts.live as f64, counts.longest_block as f64];
        let odds =
            weights.iter().zip(sizes).fold(constant, |sum, (weight, it)| sum + weight * it.ln_1p());
        let fits = between(1.0 / (1.0 + (-odds).exp()), SURE, 1.0 - SURE);
        if self.board == Profile::Pi3 {
            let why = format!(
                "the {stage} shader runs {} of registers: it keeps some {} numbers at once over \
                 {instructions:.0} instructions, and the driver cannot spill",
                if fits == Fits::No { "out" } else { "short" },
                counts.live
            );
            return Some((fits, why));
        }
        // Its constants share the room of the uniforms.
        let room = 4 * self.board.limits()?.of(stage).uniform_vectors;
        Some(match counts.constants {
            count if count > room && fits != Fits::No => (
                Fits::No,
                format!("the {stage} shader has {count} constants, and the board holds {room}"),
            ),
            _ => (fits, too_long(GC2000_INSTRUCTIONS as f64)),
        })
    }
}

fn between(value: f64, yes_below: f64, no_above: f64) -> Fits {
    match (value < yes_below, value > no_above) {
        (true, _) => Fits::Yes,
        (_, true) => Fits::No,
        _ => Fits::Maybe,
    }
}
