//! `check`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::options::{DeviceOption, SceneOptions, TimeLimit};
use super::{Outcome, progress_bar, say, say_json};
use crate::blame::{self, Blame};
use crate::demos::ShaderFile;
use crate::glsl::{self, Options, Report, Severity};
use crate::host::files::{self, Output, ReportFile};
use crate::host::terminal::warn;
use crate::results::Envelope;
use crate::settings::{self, ReadFile};
use crate::{Error, Gpu, Request, Result, Settings, report};

const READ: ReadFile = &|name| files::read(name);

#[derive(Args)]
pub struct Check {
    /// Fragment shaders, or Lua files of Codea's
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Write the rewritten fragment shader, as standalone GLSL ES 1.00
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
        let mut work = Vec::new();
        for file in &self.files {
            let request = self.scene.request(file, settings::Path::Fast);
            let shaders = files::load(file.as_ref(), |_, bytes| {
                ShaderFile::within(bytes, &request.shader_request(), READ)
            })?;
            work.extend(shaders.into_iter().map(|shader| (request.clone(), shader)));
        }
        let emitted = self.emitted(&work)?;
        let page = self.report.as_deref().map(|folder| ReportFile::Page.place_in(folder));
        let page = page.transpose()?;
        let gpu = self.scene.given.emulate.map(|_| self.device.open()).transpose()?;

        let mut results = Vec::new();
        for (request, shader) in &work {
            let checked = self.check(request, shader, gpu.as_ref(), &emitted)?;
            if !self.json {
                print(&checked);
            }
            results.push(checked);
        }
        let identity = gpu.as_ref().map(|gpu| &gpu.capabilities().identity);
        if self.json {
            say_json(&Envelope::new("check", identity, json!({ "shaders": results })));
        }
        if let Some((page, identity)) = page.zip(identity) {
            let blamed = results.iter().filter_map(|it| Some((it.title(), it.emulation.as_ref()?)));
            page.write(report::blame_page(identity, &Vec::from_iter(blamed)).as_bytes())?;
            warn(format_args!("wrote {}", page.path().display()));
        }
        let has_errors = results.iter().any(|checked| checked.report.has_errors());
        Ok(Outcome::passed_if(!has_errors))
    }

    /// Where the fragment and the vertex shader are to go.
    fn emitted(&self, work: &[(Request, ShaderFile)]) -> Result<[Option<Output>; 2]> {
        let output = |path: &PathBuf| {
            if work.len() != 1 {
                let why = "name one file and, if it holds several, its --scene";
                return Err(Error::Input(format!(
                    "--emit takes one shader, not {}: {why}",
                    work.len()
                )));
            }
            Output::new(path)
        };
        let [fragment, vertex] = [&self.emit, &self.emit_vertex].map(|it| it.as_ref().map(output));
        Ok([fragment.transpose()?, vertex.transpose()?])
    }

    fn check(
        &self,
        request: &Request,
        shader: &ShaderFile,
        gpu: Option<&Gpu>,
        emitted: &[Option<Output>; 2],
    ) -> Result<Checked> {
        let report = glsl::check(&shader.source());
        let mut emulation = None;
        let goes_on = gpu.is_some() || emitted.iter().any(Option::is_some);
        if goes_on && report.dialect.is_some() {
            let settings = request.check_for(&shader.scene()?, READ)?;
            if let Some(shader) = &settings.scene.shader {
                emit(&shader.filled(&settings.values), &settings, emitted)?;
            }
            emulation = gpu.map(|gpu| self.blame(gpu, &settings)).transpose()?;
        }
        Ok(Checked { file: request.demo.clone(), scene: shader.number(), report, emulation })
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

fn emit(shader: &ShaderFile, settings: &Settings, outputs: &[Option<Output>; 2]) -> Result<()> {
    let (source, floats) = (shader.source(), settings.floats());
    let program = match settings.emulate {
        None => glsl::standalone(&source, floats),
        emulate => glsl::user(&source, &Options { floats, emulate, ..Options::default() }),
    }?;
    for (output, shader) in outputs.iter().zip([program.fragment, program.vertex]) {
        output.as_ref().map(|output| output.write(shader.text.as_bytes())).transpose()?;
    }
    Ok(())
}

impl Checked {
    fn title(&self) -> String {
        match self.scene {
            1 => self.file.clone(),
            scene => format!("{} --scene {scene}", self.file),
        }
    }
}

fn print(checked: &Checked) {
    let Report { dialect, findings } = &checked.report;
    findings.iter().for_each(say);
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
