//! `check`.

mod job;
mod page;
mod print;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use glsl::{Options, Precision, Repair};
use retro_gles::host::terminal::warn;
use retro_gles::settings::{self, ReadFile};
use retro_gles::{Error, Request, Result, Settings, Size};
use retro_gles_device::results::Envelope;
use retro_gles_shader::{ShaderFile, ShaderRequest, Standalone};
use serde_json::json;

use self::job::{Checked, Reading};
use super::options::{SceneOptions, TimeLimit};
use super::{Outcome, progress_bar, say, say_json};
use crate::host::files::{self, Output, ReportFile};

const READ: ReadFile = &|name| files::read(name);
const FULL_SCREEN: Size = Size::new(1920, 1080);
/// For one shader, unless `--timeout` says otherwise. Running out of time to read it is an error,
/// and running out of time to draw it only leaves some of it unjudged.
const TIME_TO_READ: Duration = Duration::from_secs(180);
const TIME_TO_DRAW: Duration = Duration::from_secs(14);
const TIME_TO_DRAW_IN_DEPTH: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Check {
    /// Fragment shaders, Shadertoy exports, Lua files of Codea's, or folders of those
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List what `run` mends by itself, which is otherwise only counted
    #[arg(long)]
    mended: bool,
    /// Add what each board's forecast rests on, for scripts/small-gpus/forecast
    #[arg(long, hide = true, requires = "json")]
    evidence: bool,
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
    #[arg(long, conflicts_with_all = ["emulate", "report"])]
    no_draw: bool,
    /// Write a page with the table, and the pictures as written, as repaired and in 32-bit floats
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Check {
    pub fn execute(self) -> Result<Outcome> {
        let limit = self.limit.given()?;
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
        if work.len() != 1 && self.is_emitting() {
            let why = "name one file and, if it holds several, its --scene";
            return Err(Error::Input(format!(
                "--emit takes one shader, not {}: {why}",
                work.len()
            )));
        }
        let page = self.report.as_deref().map(|folder| ReportFile::Page.place_in(folder));
        let page = page.transpose()?;
        let is_among_many = has_folder || work.len() > 1;
        let bar = progress_bar(if has_folder { work.len() } else { 0 }).with_message("read");
        let mut results = Vec::new();
        for (file, shader) in work {
            let reading = shader.map(|shader| self.reading(&file, shader, is_among_many));
            let mut checked = match reading.and_then(|it| it.perform(limit.unwrap_or(TIME_TO_READ)))
            {
                Ok(checked) => checked,
                Err(error) if has_folder => Checked::unreadable(file, &error),
                Err(error) => return Err(error),
            };
            self.write(std::mem::take(&mut checked.emitted))?;
            if !has_folder {
                bar.finish_and_clear();
                self.draw(&mut checked, limit);
                if !self.json {
                    results.last().inspect(|_| say(""));
                    print::in_full(&checked, self.mended || self.is_emitting());
                }
            }
            results.push(checked);
            bar.inc(1);
        }
        bar.finish_and_clear();
        if has_folder {
            self.tabulate(&mut results, limit);
        }
        if self.json {
            say_json(&Envelope::new("check", None, json!({ "shaders": results })));
        }
        if let Some(output) = page {
            output.write(page::page(&results).as_bytes())?;
            warn(format_args!("wrote {}", output.path().display()));
        }
        Ok(Outcome::passed_if(!results.iter().any(|checked| checked.report.has_errors())))
    }

    /// Reading is quick and settles the order, so each row can be printed as soon as it is drawn.
    fn tabulate(&self, results: &mut [Checked], limit: Option<Duration>) {
        if self.json {
            return results.iter_mut().for_each(|checked| self.draw(checked, limit));
        }
        results.sort_by_key(Checked::rank);
        let table = print::Table::begin(results);
        for checked in results.iter_mut() {
            self.draw(checked, limit);
            table.row(checked);
        }
        print::summary(results, self.mended);
    }

    fn is_emitting(&self) -> bool {
        self.emit.is_some() || self.emit_vertex.is_some()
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

    fn reading(&self, file: &str, shader: ShaderFile, is_among_many: bool) -> Reading {
        let emit: fn(&Settings) -> Options = if self.repair { repaired } else { as_written };
        Reading {
            file: file.into(),
            shader,
            request: self.request(file),
            is_among_many,
            emit: self.is_emitting().then_some(emit),
            keeps_evidence: self.evidence,
        }
    }

    fn draw(&self, checked: &mut Checked, limit: Option<Duration>) {
        if self.no_draw {
            return checked.leave_undrawn("--no-draw was given");
        }
        let is_in_depth = self.report.is_some() || self.scene.given().emulate.is_some();
        let usual = if is_in_depth { TIME_TO_DRAW_IN_DEPTH } else { TIME_TO_DRAW };
        checked.draw(self.report.is_some(), limit.unwrap_or(usual));
    }

    /// A buffer's pass goes beside the picture's, with the buffer's name added to the file's.
    fn write(&self, passes: Vec<Standalone>) -> Result<()> {
        let mut outputs = Vec::new();
        for pass in passes {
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
}

fn as_written(settings: &Settings) -> Options {
    Options { floats: settings.compiler().floats, emulate: settings.emulate, ..Options::default() }
}

fn repaired(settings: &Settings) -> Options {
    let Size { width, height } = settings.pixels();
    let repair = Repair { halves: Precision::High, pixels: [width, height], uniform_rows: 0 };
    Options { repair: Some(repair), ..as_written(settings) }
}
