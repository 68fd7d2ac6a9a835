//! Whether a shader fits each small board and how fast it would run there, with no GPU at hand.

mod model;

use std::collections::BTreeMap;

use glsl::execute::count::Counts;
use glsl::{Floats, Location, Options, Precision, Profile, Repair, Stage};
use retro_gles::{Settings, Size};
use serde::Serialize;

use self::model::Model;
use crate::ShaderFile;
use crate::check::packing;
use crate::dialects::UserProgram;
use crate::graph::Input;
use crate::plan::{self, Plan, PlannedPass};

/// The boards that a forecast is made for.
pub const BOARDS: [Profile; 3] = [Profile::Pi3, Profile::Mali400, Profile::Gc2000];
const SCREENS: [Size; 2] = [Size::new(1280, 720), Size::new(1920, 1080)];
/// The frames a second that a render scale is to hold.
const SMOOTH: f64 = 30.0;
const SCALE_STEPS: f64 = 20.0;

/// How often each loop runs for a pixel that comes to it, on average.
pub type Trips = BTreeMap<Location, f64>;

/// Whether a board's driver takes a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Fits {
    /// It is well within the board's limits.
    Yes,
    /// It is so near a limit that only the board's own compiler can tell.
    Maybe,
    /// It is past a limit, or needs what the board lacks.
    No,
}

/// One board's answer.
#[derive(Clone, Debug, Serialize)]
pub struct Board {
    /// As `--emulate` takes it.
    pub name: Profile,
    /// Whether its driver takes the shader.
    pub fits: Fits,
    /// Why not, or why only maybe.
    pub why: Option<String>,
    /// About how many the longest fragment shader has. `None` if the shader did not get that far.
    pub instructions: Option<u32>,
    /// The same for the vertex shader.
    pub vertex_instructions: Option<u32>,
    /// `None` if it does not fit.
    pub estimates: Option<Estimates>,
    /// For each pass: what the model was given.
    #[serde(skip)]
    pub evidence: Vec<Evidence>,
}

/// How fast a shader would run. No board has confirmed these.
#[derive(Clone, Debug, Serialize)]
pub struct Estimates {
    /// On a screen of 1280 by 720.
    #[serde(rename = "720p")]
    pub at_720p: Speed,
    /// On a screen of 1920 by 1080.
    #[serde(rename = "1080p")]
    pub at_1080p: Speed,
    /// False if some loop is taken to run to its end, or 64 times, since its trips were not counted.
    pub trips_counted: bool,
}

/// An estimate for one screen.
#[derive(Clone, Debug, Serialize)]
pub struct Speed {
    /// At full size, if no screen held it back.
    pub frames_per_second: f64,
    /// The largest `--render-scale` that holds 30 frames a second. `None` if not even 0.05 does.
    pub render_scale: Option<f64>,
}

/// One pass as a board gets it, for fitting the model. The vertex shader comes first.
#[derive(Clone, Debug, Serialize)]
pub struct Evidence {
    texts: [String; 2],
    counts: [Option<Counts>; 2],
}

/// Each board's answer for a user's shader. `trips` is `None` if the shader has not been drawn.
pub fn forecast(settings: &Settings, trips: Option<&Trips>) -> Vec<Board> {
    let Some(file) = ShaderFile::of(&settings.scene) else { return Vec::new() };
    match Plan::new(file, &settings.values) {
        Ok(plan) => BOARDS.map(|board| Board::of(board, &plan, settings, trips)).into(),
        Err(error) => refused_by_all(&error.message),
    }
}

/// The answers for a shader that runs nowhere.
pub fn refused_by_all(why: &str) -> Vec<Board> {
    BOARDS.map(|board| Board::new(board).refusing(why.into())).into()
}

/// How `run` writes a shader on the board, with Mesa's driver.
pub(crate) fn options(board: Profile, pixels: Size) -> Options {
    let pixels = [pixels.width, pixels.height];
    let repair = Repair { halves: Precision::High, pixels, uniform_rows: 128 };
    let repair = (!board.has_highp()).then_some(repair);
    Options { floats: Floats::High, repair, ..plan::for_a_board().within(board) }
}

/// What the board lacks that all of a shader needs. It says nothing of the shader's code.
pub(crate) fn lack(board: Profile, plan: &Plan) -> Option<String> {
    board.limits()?;
    let too_large = plan.bindings().find_map(|it| match &it.input {
        Input::Pictures(faces) => {
            board.max_texture_size().filter(|&most| faces[0].size().longest() > most)
        }
        _ => None,
    });
    let floats =
        "it needs float buffers, which the driver cannot draw to; --set buffer-format=bytes may do";
    plan.bindings()
        .find_map(|binding| binding.refusal())
        .or_else(|| plan.passes.iter().any(PlannedPass::draws_floats).then(|| floats.into()))
        .or(too_large.map(|most| format!("it reads a picture of more than {most} pixels a side")))
}

/// Why the board would refuse one pass that was written for it, if it would.
pub(crate) fn refusal(board: Profile, program: &UserProgram) -> Option<String> {
    let mut answer = Board::new(board);
    answer.take(program, &|_| None);
    answer.why.filter(|_| answer.fits == Fits::No)
}

impl Board {
    fn new(name: Profile) -> Self {
        let (why, instructions, vertex_instructions, estimates, evidence) = Default::default();
        Self { name, fits: Fits::Yes, why, instructions, vertex_instructions, estimates, evidence }
    }

    fn refusing(self, why: String) -> Self {
        Self { fits: Fits::No, why: Some(why), ..self }
    }

    fn of(name: Profile, plan: &Plan, settings: &Settings, trips: Option<&Trips>) -> Self {
        let mut board = Self::new(name);
        if let Some(why) = lack(name, plan) {
            return board.refusing(why);
        }
        let (options, mut work) = (options(name, settings.pixels()), [0.0; 2]);
        let mut has_loops = false;
        for pass in &plan.passes {
            let program = match plan.compile(pass, &options, None) {
                Ok(program) => program,
                Err(error) => return board.refusing(error.message),
            };
            // A loop that no pixel came to costs nothing.
            let trips_at = |place: &Location| trips.map(|it| it.get(place).copied().unwrap_or(0.0));
            let (each, is_looped) = board.take(&program, &trips_at);
            has_loops |= is_looped;
            for (work, screen) in work.iter_mut().zip(SCREENS) {
                *work += each * plan.file.graph.passes[pass.index].size_in(screen).area() as f64;
            }
        }
        if let Some(model) = Model::of(name).filter(|_| board.fits != Fits::No) {
            let [at_720p, at_1080p] = work.map(|work| Speed::new(model.rate() / work));
            let trips_counted = trips.is_some() || !has_loops;
            board.estimates = Some(Estimates { at_720p, at_1080p, trips_counted });
        }
        board
    }

    /// Takes in one pass. Returns the instructions that a pixel runs, and whether a loop is among them.
    fn take(
        &mut self,
        program: &UserProgram,
        trips: &dyn Fn(&Location) -> Option<f64>,
    ) -> (f64, bool) {
        let (Some(model), Some(limits)) = (Model::of(self.name), self.name.limits()) else {
            return (0.0, false);
        };
        if let Some(missing) = program.extensions.iter().find(|it| self.name.lacks(&it.to_string()))
        {
            self.doubt(Fits::No, format!("it needs {missing}, which the board lacks"));
        }
        let (mut counted, mut for_a_pixel) = ([None, None], (0.0, false));
        for (module, counted) in program.modules.iter().zip(&mut counted) {
            for note in packing::past_limits(module, &limits) {
                self.doubt(Fits::No, note.message);
            }
            *counted = model.count(module, &|span| trips(&module.sources.locate(span)));
            let answer = model.answer(module.stage, counted.as_ref());
            answer.doubt.into_iter().for_each(|(fits, why)| self.doubt(fits, why));
            match module.stage {
                Stage::Vertex => {
                    self.vertex_instructions = self.vertex_instructions.max(answer.instructions)
                }
                Stage::Fragment => {
                    self.instructions = self.instructions.max(answer.instructions);
                    for_a_pixel = (answer.run, answer.has_loops);
                }
            }
        }
        let texts = [program.vertex.text.clone(), program.fragment.text.clone()];
        self.evidence.push(Evidence { texts, counts: counted });
        for_a_pixel
    }

    /// The first of the worst answers stands.
    fn doubt(&mut self, fits: Fits, why: String) {
        if fits > self.fits {
            (self.fits, self.why) = (fits, Some(why));
        }
    }
}

impl Speed {
    fn new(frames_per_second: f64) -> Self {
        let scale =
            ((frames_per_second / SMOOTH).sqrt().min(1.0) * SCALE_STEPS).floor() / SCALE_STEPS;
        Self { frames_per_second, render_scale: (scale > 0.0).then_some(scale) }
    }
}
