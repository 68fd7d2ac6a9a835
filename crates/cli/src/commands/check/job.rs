//! The work on one shader, on a thread of its own so that a time limit can leave it behind.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use glsl::{Location, Options, Problem, Profile, Severity};
use retro_gles::{Error, Request, Result, Settings};
use retro_gles_shader::boards::{self, Board, Evidence, Fits};
use retro_gles_shader::check::{Finding, Report};
use retro_gles_shader::forecast::{self, Blame, Depth, Forecast};
use retro_gles_shader::{Credit, ShaderFile, Standalone};
use serde::Serialize;

use super::READ;

/// The compiler follows a shader's nesting by recursion.
const STACK_BYTES: usize = 64 << 20;
/// Drawing stops after this share of its time, which leaves the rest for winding up.
const DRAWING_SHARE: f64 = 0.75;

/// What was found in one shader.
#[derive(Serialize)]
pub struct Checked {
    pub file: String,
    /// Which of the file's shaders, from 1.
    pub scene: usize,
    #[serde(flatten)]
    pub credit: Credit,
    #[serde(flatten)]
    pub report: Report,
    pub boards: Vec<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub half_floats: Option<Forecast>,
    /// Why there is no `half_floats`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_drawn: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emulation: Option<Blame>,
    /// By board, with `--evidence`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Vec<Evidence>>,
    /// `None` if it cannot be drawn, or has been.
    #[serde(skip)]
    settings: Option<Settings>,
    #[serde(skip)]
    pub emitted: Vec<Standalone>,
    /// How long reading it took.
    #[serde(skip)]
    spent: Duration,
}

/// What is asked of the reading of one shader.
pub struct Reading {
    pub file: String,
    pub shader: ShaderFile,
    pub request: Request,
    /// Whether a `--set` of what this shader lacks is meant for another.
    pub is_among_many: bool,
    /// How to write it for `--emit`, given its settings.
    pub emit: Option<fn(&Settings) -> Options>,
    pub keeps_evidence: bool,
}

/// `None` if `work` has not ended in time. It then runs on, until it ends or the program does.
fn within<T: Send + 'static>(
    limit: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, result) = mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let thread = thread.spawn(move || done.send(work()).ok()).expect("a thread can be started");
    match result.recv_timeout(limit) {
        Err(mpsc::RecvTimeoutError::Disconnected) => {
            std::panic::resume_unwind(thread.join().expect_err("only a panic sends nothing"))
        }
        result => result.ok(),
    }
}

impl Reading {
    /// Reads the shader, and makes each board's forecast.
    pub fn perform(self, limit: Duration) -> Result<Checked> {
        let (file, start) = (self.file.clone(), Instant::now());
        let checked = within(limit, || self.read()).ok_or_else(|| {
            let why = format!("timed out: compiling it took more than {} s", limit.as_secs_f64());
            Error::about(file, why)
        })??;
        Ok(Checked { spent: start.elapsed(), ..checked })
    }

    fn read(self) -> Result<Checked> {
        let Self { file, shader, mut request, .. } = self;
        let scene = shader.scene().ok();
        if self.is_among_many {
            let parameters = || scene.iter().flat_map(|it| &it.parameters);
            request.set.retain(|name, _| parameters().any(|it| it.name == *name));
        }
        let settings = scene.map(|scene| request.check_for(&scene, READ)).transpose()?;
        let values = settings.as_ref().map_or_default(|settings| settings.values.clone());
        let report = shader.check(&values, &|name| request.set.contains_key(name));
        let mut checked =
            Checked { credit: shader.credit(), ..Checked::new(file, shader.number(), report) };
        let Some(settings) = settings.filter(|_| checked.report.dialect.is_some()) else {
            return Ok(checked);
        };
        if let Some((options, shader)) = self.emit.zip(ShaderFile::of(&settings.scene)) {
            checked.emitted = shader.filled(&values).standalone(&values, &options(&settings))?;
        }
        checked.boards = boards::forecast(&settings, None);
        let evidence =
            Vec::from_iter(checked.boards.iter_mut().map(|it| std::mem::take(&mut it.evidence)));
        checked.evidence = if self.keeps_evidence { evidence } else { Vec::new() };

        let findings = &checked.report.findings;
        match findings.iter().find(|it| it.kind == Problem::UnsupportedInput) {
            Some(input) => checked.not_drawn = Some(input.message.clone()),
            None => {
                let emulated = checked.boards.iter().find(|it| Some(it.name) == settings.emulate);
                if let Some(Board { name, fits: Fits::No, why: Some(why), .. }) = emulated {
                    let message = format!("{name} would refuse it: {why}");
                    let finding = Finding::new(Problem::DoesNotFit, checked.start(), message);
                    checked.report.findings.push(finding);
                }
                checked.settings = Some(settings);
            }
        }
        Ok(checked)
    }
}

impl Checked {
    fn new(file: String, scene: usize, report: Report) -> Self {
        Self {
            file,
            scene,
            credit: Credit::default(),
            report,
            boards: boards::refused_by_all("it cannot be read"),
            half_floats: None,
            not_drawn: None,
            emulation: None,
            evidence: Vec::new(),
            settings: None,
            emitted: Vec::new(),
            spent: Duration::ZERO,
        }
    }

    pub fn unreadable(file: String, error: &Error) -> Self {
        let mut checked = Self::new(file, 1, Report { dialect: None, findings: Vec::new() });
        let (place, message) = match error {
            Error::Shader(error) => (error.location.clone(), error.message.clone()),
            Error::About { subject, cause } if *subject == checked.file => {
                (checked.start(), cause.clone())
            }
            other => (checked.start(), other.to_string()),
        };
        checked.report.findings.push(Finding::new(Problem::Invalid, place, message));
        checked
    }

    fn start(&self) -> Location {
        Location { file: self.file.clone(), line: 1, column: 1 }
    }

    /// As the command line names it.
    pub fn name(&self) -> String {
        match self.scene {
            1 => self.file.clone(),
            scene => format!("{} --scene {scene}", self.file),
        }
    }

    pub fn leave_undrawn(&mut self, why: &str) {
        if self.settings.take().is_some() {
            self.not_drawn = Some(why.into());
        }
    }

    /// Draws it, in what reading has left of `limit`. That also counts its loops' trips.
    pub fn draw(&mut self, keeps_pictures: bool, limit: Duration) {
        let Some(settings) = self.settings.take() else { return };
        let (left, known) = (limit.saturating_sub(self.spent), self.report.findings.clone());
        let (emulate, deadline) = (settings.emulate, Instant::now() + left.mul_f64(DRAWING_SHARE));
        let depth =
            Depth { tries_all: emulate.is_some() || keeps_pictures, keeps_pictures, deadline };
        let has_loops = self.boards.iter().flat_map(|it| &it.estimates).any(|it| !it.trips_counted);
        let drawn = within(left, move || -> Result<_> {
            let forecast =
                forecast::forecast(&settings, emulate.unwrap_or(Profile::Mali400), &known, depth)?;
            let trips = forecast.trips.as_ref().filter(|_| has_loops);
            Ok((trips.map(|trips| boards::forecast(&settings, Some(trips))), forecast))
        });
        match drawn {
            None => self.not_drawn = Some("time ran out".into()),
            Some(Err(error)) => self.not_drawn = Some(error.to_string()),
            Some(Ok((boards, mut forecast))) => {
                let severity = if emulate.is_some() { Severity::Error } else { Severity::Warning };
                self.report.findings.extend(forecast.finding(self.start(), severity));
                self.report.findings.append(&mut forecast.findings);
                for (board, counted) in self.boards.iter_mut().zip(boards.into_iter().flatten()) {
                    board.estimates = counted.estimates;
                }
                self.emulation = forecast.blame.clone().filter(|_| emulate.is_some());
                self.half_floats = Some(forecast);
            }
        }
    }
}
