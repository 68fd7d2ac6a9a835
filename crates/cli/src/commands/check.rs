//! `check`.

use std::path::PathBuf;

use clap::Args;
use glsl::{Location, Options, Precision, Problem, Profile, Repair, Severity};
use retro_gles::host::terminal::warn;
use retro_gles::settings::{self, ReadFile};
use retro_gles::{Error, Gpu, Request, Result, Settings, Size};
use retro_gles_device::results::Envelope;
use retro_gles_shader::ShaderRequest;
use retro_gles_shader::check::{Finding, Report, Summary};
use retro_gles_shader::forecast::{Blame, Depth, Forecast};
use retro_gles_shader::{ShaderFile, forecast as precision};
use serde::Serialize;
use serde_json::json;

use super::options::{DeviceOption, SceneOptions, TimeLimit};
use super::{Outcome, progress_bar, say, say_json};
use crate::host::files::{self, Output, ReportFile};

const READ: ReadFile = &|name| files::read(name);
const FULL_SCREEN: Size = Size::new(1920, 1080);

#[derive(Args)]
pub struct Check {
    /// Fragment shaders, Shadertoy exports, Lua files of Codea's, or folders of those
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write the rewritten fragment shader, as standalone GLSL ES 1.00; buffers' go beside it
    #[arg(long, value_name = "OUT")]
    emit: Option<PathBuf>,
    /// Write the vertex shader that goes with it
    #[arg(long, value_name = "OUT")]
    emit_vertex: Option<PathBuf>,
    /// Repair the two shaders that are written for half floats, as `run` does on such a GPU
    #[arg(long, requires_all = ["emit", "emit_vertex"])]
    repair: bool,
    /// Only read the shaders: do not draw them in half floats
    #[arg(long, conflicts_with_all = ["emulate", "report", "device"])]
    no_draw: bool,
    /// Write a page with the pictures as written, as repaired and in 32-bit floats
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    limit: TimeLimit,
}

/// What was found in one shader.
#[derive(Serialize)]
struct Checked {
    file: String,
    /// Which of the file's shaders, from 1.
    scene: usize,
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    half_floats: Option<Forecast>,
    /// Why there is no `half_floats`.
    #[serde(skip_serializing_if = "Option::is_none")]
    not_drawn: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emulation: Option<Blame>,
}

impl Check {
    pub fn execute(self) -> Result<Outcome> {
        self.limit.given()?;
        let (mut work, mut has_folder) = (Vec::new(), false);
        for name in &self.files {
            let Some(inside) = files::shaders_in(name)? else {
                work.extend(self.open(name)?.into_iter().map(|shader| (name.clone(), Ok(shader))));
                continue;
            };
            has_folder = true;
            for file in inside {
                // One bad file should not hide the rest of its folder.
                match self.open(&file) {
                    Ok(shaders) => {
                        work.extend(shaders.into_iter().map(|it| (file.clone(), Ok(it))))
                    }
                    Err(error) => work.push((file, Err(error))),
                }
            }
        }
        if work.len() != 1 && (self.emit.is_some() || self.emit_vertex.is_some()) {
            let why = "name one file and, if it holds several, its --scene";
            return Err(Error::Input(format!(
                "--emit takes one shader, not {}: {why}",
                work.len()
            )));
        }
        let page = self.report.as_deref().map(|folder| ReportFile::Page.place_in(folder));
        let page = page.transpose()?;
        let gpu = match self.open_gpu() {
            Err(error) if self.must_draw() => return Err(error),
            gpu => gpu,
        };

        let (mut results, are_many) = (Vec::new(), has_folder || work.len() > 1);
        for (file, shader) in work {
            let checked = match shader.and_then(|it| self.check(&file, &it, gpu.as_ref(), are_many))
            {
                Ok(checked) => checked,
                Err(error) if has_folder => Checked::unreadable(file, &error),
                Err(error) => return Err(error),
            };
            if !self.json {
                print(&checked, has_folder);
            }
            results.push(checked);
        }
        let identity = gpu.as_ref().ok().map(|gpu| &gpu.capabilities().identity);
        if self.json {
            say_json(&Envelope::new("check", identity, json!({ "shaders": results })));
        } else if has_folder {
            say(Summary::of(results.iter().map(|checked| &checked.report)));
            let count = results.iter().filter(|checked| checked.not_drawn.is_some()).count();
            if let Some(why) = results.iter().find_map(|checked| checked.not_drawn.as_ref()) {
                say(format_args!("{count} not drawn in half floats; the first, because {why}"));
            }
        }
        if let Some((page, identity)) = page.zip(identity) {
            let drawn =
                results.iter().filter_map(|it| Some((it.title(), it.half_floats.as_ref()?)));
            page.write(
                crate::check_report::precision_page(identity, &Vec::from_iter(drawn)).as_bytes(),
            )?;
            warn(format_args!("wrote {}", page.path().display()));
        }
        let has_errors = results.iter().any(|checked| checked.report.has_errors());
        Ok(Outcome::passed_if(!has_errors))
    }

    fn must_draw(&self) -> bool {
        self.scene.given().emulate.is_some()
            || self.report.is_some()
            || self.device.device.is_some()
    }

    fn profile(&self) -> Profile {
        self.scene.given().emulate.unwrap_or(Profile::Mali400)
    }

    /// A GPU that can stand in for the profile.
    fn open_gpu(&self) -> Result<Gpu> {
        if self.no_draw {
            return Err(Error::Input("--no-draw was given".into()));
        }
        let gpu = self.device.open()?;
        gpu.emulating(Some(self.profile()))?.capabilities().check_draws()?;
        Ok(gpu)
    }

    fn request(&self, file: &str) -> Request {
        let request = self.scene.request(file, settings::Path::Fast);
        Request { size: request.size.or(Some(FULL_SCREEN)), ..request }
    }

    fn open(&self, file: &str) -> Result<Vec<ShaderFile>> {
        ShaderFile::open(&ShaderRequest::of(&self.request(file))?, READ, |cause| {
            Error::about(file, cause)
        })
    }

    /// With `is_among_many`, a `--set` of what this shader lacks is meant for another.
    fn check(
        &self,
        file: &str,
        shader: &ShaderFile,
        gpu: Result<&Gpu, &Error>,
        is_among_many: bool,
    ) -> Result<Checked> {
        let mut request = self.request(file);
        let is_emitting = self.emit.is_some() || self.emit_vertex.is_some();
        let scene = shader.scene().ok();
        if is_among_many {
            request.set.retain(|name, _| {
                scene.iter().flat_map(|it| &it.parameters).any(|it| it.name == *name)
            });
        }
        let settings = scene.map(|scene| request.check_for(&scene, READ)).transpose()?;
        let values = settings.as_ref().map(|settings| settings.values.clone()).unwrap_or_default();
        let report = shader.check(&values, &|name| request.set.contains_key(name));
        let mut checked = Checked::new(file.into(), shader.number(), report);
        let Some(settings) = settings.filter(|_| checked.report.dialect.is_some()) else {
            return Ok(checked);
        };
        if is_emitting {
            self.emit(&settings)?;
        }
        let findings = &mut checked.report.findings;
        if let Some(input) = findings.iter().find(|it| it.kind == Problem::UnsupportedInput) {
            checked.not_drawn = Some(input.message.clone());
            return Ok(checked);
        }
        match gpu.map_err(Error::clone).and_then(|gpu| self.forecast(gpu, &settings)) {
            Err(error) if self.must_draw() => return Err(error),
            Err(error) => checked.not_drawn = error.to_string().lines().next().map(String::from),
            Ok(forecast) => {
                let is_emulated = settings.emulate.is_some();
                let severity = if is_emulated { Severity::Error } else { Severity::Warning };
                findings.extend(
                    forecast.finding(Location { file: file.into(), line: 1, column: 1 }, severity),
                );
                checked.emulation = forecast.blame.clone().filter(|_| is_emulated);
                checked.half_floats = Some(forecast);
            }
        }
        Ok(checked)
    }

    /// A buffer's pass goes beside the picture's, with the buffer's name added to the file's.
    fn emit(&self, settings: &Settings) -> Result<()> {
        let Some(shader) = ShaderFile::of(&settings.scene) else { return Ok(()) };
        let pixels = [settings.pixels().width, settings.pixels().height];
        let repair =
            self.repair.then_some(Repair { halves: Precision::High, pixels, uniform_rows: 0 });
        let (floats, emulate) = (settings.compiler().floats, settings.emulate);
        let options = Options { floats, emulate, repair, ..Options::default() };
        let mut outputs = Vec::new();
        for pass in shader.filled(&settings.values).standalone(&settings.values, &options)? {
            pass.remarks.iter().for_each(warn);
            for (path, text) in [(&self.emit, pass.fragment), (&self.emit_vertex, pass.vertex)] {
                let Some(mut path) = path.clone() else { continue };
                if let Some(buffer) = &pass.buffer {
                    if !Output::new(&path)?.is_file() {
                        return Err(Error::about(
                            path.display(),
                            "a shader with buffers needs a file for each",
                        ));
                    }
                    let stem = path.file_stem().unwrap_or_default().display();
                    let ending =
                        path.extension().map_or(String::new(), |it| format!(".{}", it.display()));
                    path.set_file_name(format!("{stem}-{buffer}{ending}"));
                }
                outputs.push((Output::new(path)?, text, pass.buffer.is_some()));
            }
        }
        for (output, text, is_beside) in outputs {
            output.write(text.as_bytes())?;
            if is_beside {
                warn(format_args!("wrote {}", output.path().display()));
            }
        }
        Ok(())
    }

    fn forecast(&self, gpu: &Gpu, settings: &Settings) -> Result<Forecast> {
        let emulated =
            settings.clone().drawn_with(settings.path, settings.precision, Some(self.profile()));
        let _watchdog = self.limit.watch(gpu, &emulated)?;
        let keeps_pictures = self.report.is_some();
        let depth =
            Depth { tries_all: settings.emulate.is_some() || keeps_pictures, keeps_pictures };
        let bar = progress_bar(0).with_message("declarations");
        let forecast = precision::forecast(gpu, settings, self.profile(), depth, &|done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        forecast
    }
}

impl Checked {
    fn new(file: String, scene: usize, report: Report) -> Self {
        Self { file, scene, report, half_floats: None, not_drawn: None, emulation: None }
    }

    fn unreadable(file: String, error: &Error) -> Self {
        let start = Location { file: file.clone(), line: 1, column: 1 };
        let (place, message) = match error {
            Error::Shader(error) => (error.location.clone(), error.message.clone()),
            Error::About { subject, cause } if *subject == file => (start, cause.clone()),
            other => (start, other.to_string()),
        };
        let report = Report {
            dialect: None,
            findings: vec![Finding::new(Problem::Invalid, place, message)],
        };
        Self::new(file, 1, report)
    }

    fn title(&self) -> String {
        match self.scene {
            1 => self.file.clone(),
            scene => format!("{} --scene {scene}", self.file),
        }
    }
}

/// With `is_brief`, only what stops the shader from running is spelled out.
fn print(checked: &Checked, is_brief: bool) {
    let Report { dialect, findings } = &checked.report;
    findings
        .iter()
        .filter(|finding| !is_brief || finding.kind.stops_it() || finding.kind.is_omission())
        .for_each(say);
    let count = |severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        format!("{count} {severity}{}", if count == 1 { "" } else { "s" })
    };
    let dialect = dialect.map_or(String::new(), |dialect| format!(" ({dialect})"));
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    say(format_args!("{}{dialect}: {errors}, {warnings}", checked.title()));
    if let Some(why) = checked.not_drawn.as_ref().filter(|_| !is_brief) {
        say(format_args!("It has not been drawn in half floats: {why}"));
    }
    if let Some(forecast) = &checked.half_floats {
        if !is_brief && !forecast.moments.is_empty() {
            say(format_args!("{}:", forecast.caption()));
            for (heading, cells) in forecast.table() {
                say(format_args!(
                    "    {heading:<10}{}",
                    String::from_iter(cells.iter().map(|it| format!("{it:>8}")))
                ));
            }
        }
        say(forecast.verdict());
    }
    if let Some(blame) = &checked.emulation {
        say(blame.verdict());
        for culprit in &blame.culprits {
            say(format_args!("{culprit}\n    {}", culprit.source));
        }
    }
}
