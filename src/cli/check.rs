//! `check`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::options::{DeviceOption, SceneOptions, TimeLimit};
use super::{Outcome, progress_bar, say, say_json};
use crate::blame::{self, Blame};
use crate::demos::ShaderFile;
use crate::glsl::{Finding, Location, Options, Problem, Report, Severity, Summary};
use crate::host::files::{self, Output, ReportFile};
use crate::host::terminal::warn;
use crate::results::Envelope;
use crate::settings::{self, ReadFile};
use crate::{Error, Gpu, Request, Result, Settings, report};

const READ: ReadFile = &|name| files::read(name);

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
    /// Write a page with the pictures before and after emulation
    #[arg(long, value_name = "DIR", requires = "emulate")]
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
    emulation: Option<Blame>,
}

impl Check {
    pub fn execute(self) -> Result<Outcome> {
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
        let gpu = self.scene.given.emulate.map(|_| self.device.open()).transpose()?;

        let mut results = Vec::new();
        for (file, shader) in work {
            let checked = match shader {
                Ok(shader) => self.check(&file, &shader, gpu.as_ref(), has_folder)?,
                Err(error) => Checked::unreadable(file, &error),
            };
            if !self.json {
                print(&checked, has_folder);
            }
            results.push(checked);
        }
        let identity = gpu.as_ref().map(|gpu| &gpu.capabilities().identity);
        if self.json {
            say_json(&Envelope::new("check", identity, json!({ "shaders": results })));
        } else if has_folder {
            say(Summary::of(results.iter().map(|checked| &checked.report)));
        }
        if let Some((page, identity)) = page.zip(identity) {
            let blamed = results.iter().filter_map(|it| Some((it.title(), it.emulation.as_ref()?)));
            page.write(report::blame_page(identity, &Vec::from_iter(blamed)).as_bytes())?;
            warn(format_args!("wrote {}", page.path().display()));
        }
        let has_errors = results.iter().any(|checked| checked.report.has_errors());
        Ok(Outcome::passed_if(!has_errors))
    }

    fn request(&self, file: &str) -> Request {
        self.scene.request(file, settings::Path::Fast)
    }

    fn open(&self, file: &str) -> Result<Vec<ShaderFile>> {
        ShaderFile::open(&self.request(file).shader_request(), READ, |cause| {
            Error::about(file, cause)
        })
    }

    /// With `is_among_many`, a `--set` of what this shader lacks is meant for another.
    fn check(
        &self,
        file: &str,
        shader: &ShaderFile,
        gpu: Option<&Gpu>,
        is_among_many: bool,
    ) -> Result<Checked> {
        let mut request = self.request(file);
        let is_emitting = self.emit.is_some() || self.emit_vertex.is_some();
        let scene = shader.scene().ok();
        if is_among_many || gpu.is_none() && !is_emitting {
            request.set.retain(|name, _| {
                scene.iter().flat_map(|it| &it.parameters).any(|it| it.name == *name)
            });
        }
        let settings = scene.map(|scene| request.check_for(&scene, READ)).transpose()?;
        let values = settings.as_ref().map(|settings| settings.values.clone()).unwrap_or_default();
        let report = shader.check(&values, &|name| request.set.contains_key(name));
        let mut emulation = None;
        if let Some(settings) = settings.filter(|_| report.dialect.is_some()) {
            if is_emitting {
                self.emit(&settings)?;
            }
            let can_draw = report.findings.iter().all(|it| it.kind != Problem::UnsupportedInput);
            emulation =
                gpu.filter(|_| can_draw).map(|gpu| self.blame(gpu, &settings)).transpose()?;
        }
        Ok(Checked { file: file.into(), scene: shader.number(), report, emulation })
    }

    /// A buffer's pass goes beside the picture's, with the buffer's name added to the file's.
    fn emit(&self, settings: &Settings) -> Result<()> {
        let Some(shader) = &settings.scene.shader else { return Ok(()) };
        let options =
            Options { floats: settings.floats(), emulate: settings.emulate, ..Options::default() };
        let mut outputs = Vec::new();
        for pass in shader.filled(&settings.values).standalone(&settings.values, &options)? {
            for (path, text) in [(&self.emit, pass.fragment), (&self.emit_vertex, pass.vertex)] {
                let Some(mut path) = path.clone() else { continue };
                if let Some(buffer) = &pass.buffer {
                    if path.starts_with("/dev") {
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

    fn blame(&self, gpu: &Gpu, settings: &Settings) -> Result<Blame> {
        let _watchdog = self.limit.watch(gpu, settings)?;
        let bar = progress_bar(0).with_message("declarations");
        let blame = blame::blame(gpu, settings, &|done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        blame
    }
}

impl Checked {
    fn unreadable(file: String, error: &Error) -> Self {
        let start = Location { file: file.clone(), line: 1, column: 1 };
        let message = error.to_string().replacen(&format!("{file}: "), "", 1);
        let report = Report {
            dialect: None,
            findings: vec![Finding::new(Problem::Invalid, start, message)],
        };
        Self { file, scene: 1, report, emulation: None }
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
    findings.iter().filter(|finding| !is_brief || finding.kind.stops_it()).for_each(say);
    let count = |severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        format!("{count} {severity}{}", if count == 1 { "" } else { "s" })
    };
    let dialect = dialect.map_or(String::new(), |dialect| format!(" ({dialect})"));
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    say(format_args!("{}{dialect}: {errors}, {warnings}", checked.title()));
    if let Some(blame) = &checked.emulation {
        say(blame.verdict());
        for culprit in &blame.culprits {
            say(format_args!("{culprit}\n    {}", culprit.source));
        }
    }
}
