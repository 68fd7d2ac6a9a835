//! The command line: arguments and printing.

mod bench;
mod check;
mod compare;
mod device;
mod diff;
mod list;
mod options;
mod run;
mod show;
mod soak;
mod source;
mod summary;
mod survey;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use retro_gles::Result;
use retro_gles::host::terminal::warn;
use retro_gles_device::results::Envelope;

pub(crate) use self::options::SceneOptions;
use crate::host::{exit, heap, say, worker};

/// Five classic shader demos on OpenGL ES 2.0, and a test of the GPU that draws them.
///
/// With no command, shows the gallery: every demo in one window.
#[derive(Parser)]
#[command(name = "retro-gles", version, after_help = EXIT_STATUS, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    showing: show::Showing,
}

const EXIT_STATUS: &str = "Exit status: 0 done; 1 a comparison or check failed; 2 bad usage or \
    input; 3 no usable GPU, or the driver failed.";

#[derive(Subcommand)]
enum Command {
    /// List the demos, their scenes and their parameters
    #[command(after_help = "Example:\n  retro-gles list --json")]
    List(list::List),
    /// Run one demo, or a shader of yours, in a window or into a file
    #[command(
        after_help = "Example:\n  retro-gles run labyrinth --scene tunable --set rad2=6 --frames 250 --out maze.png"
    )]
    Run(run::Run),
    /// Draw the originals' recorded pictures again, and say how close each comes
    #[command(
        after_help = "Examples:\n  retro-gles compare labyrinth --report report\n  retro-gles compare origami --size 800x450 --against screenshot.png --crop --find"
    )]
    Compare(compare::Compare),
    /// Compare two pictures, or set result files side by side
    #[command(
        after_help = "Examples:\n  retro-gles diff a.png b.png --threshold 2\n  retro-gles diff old/results.json new/results.json"
    )]
    Diff(diff::Diff),
    /// Check this GPU feature by feature, measure its precision, and score it
    #[command(after_help = "Example:\n  retro-gles device --report report")]
    Device(device::Device),
    /// Draw the demos for a long time, and verify every frame
    #[command(after_help = "Example:\n  retro-gles soak --seconds 3600 --report soaked")]
    Soak(soak::Soak),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(retro-gles completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages, for a package
    #[command(hide = true)]
    Manual { folder: std::path::PathBuf },
    /// Be the child process of `compare` or `device`
    #[command(hide = true)]
    Worker {
        #[command(flatten)]
        device: options::DeviceOption,
        #[command(flatten)]
        emulation: options::EmulateOption,
    },
    /// Time frames, off screen
    #[command(after_help = "Example:\n  retro-gles bench life --scale 2 --json > life.json")]
    Bench(bench::Bench),
    /// Say whether a shader of yours fits each small board, how fast it runs, and what goes wrong
    #[command(
        after_help = "Examples:\n  retro-gles check downloads/\n  retro-gles check clouds.frag --emulate mali400 --report clouds"
    )]
    Check(check::Check),
    /// Print or save a scene's shaders as the driver gets them
    #[command(after_help = "Example:\n  retro-gles source life --path faithful --out shaders")]
    Source(source::Source),
}

/// How a command ended that ran to its end.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failed,
}

impl Outcome {
    fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    heap::keep_between_frames();
    let cli = match Cli::try_parse() {
        // clap's messages quote the arguments.
        Err(mistake) if mistake.use_stderr() => {
            warn(mistake.to_string().trim_end());
            return 2.into();
        }
        parsed => parsed.unwrap_or_else(|help| help.exit()),
    };
    // A worker writes no files, and ends when its parent does.
    if !matches!(cli.command, Some(Command::Worker { .. })) {
        exit::on_signals();
    }
    match execute(cli) {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::FAILURE,
        Err(error) => {
            warn(format_args!("error: {error}"));
            error.exit_status().into()
        }
    }
}

fn execute(cli: Cli) -> Result<Outcome> {
    match cli.command {
        None => run::gallery(&cli.showing),
        Some(Command::List(list)) => Ok(list.execute()),
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Compare(compare)) => compare.execute(),
        Some(Command::Diff(diff)) => diff.execute(),
        Some(Command::Device(device)) => device.execute(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "retro-gles", &mut script);
            say(String::from_utf8_lossy(&script));
            Ok(Outcome::Passed)
        }
        Some(Command::Manual { folder }) => clap_mangen::generate_to(Cli::command(), &folder)
            .map(|()| Outcome::Passed)
            .map_err(|cause| retro_gles::Error::about(folder.display(), cause)),
        Some(Command::Worker { device, emulation }) => {
            worker::serve(device.device.as_deref(), emulation.emulate)
        }
        Some(Command::Bench(bench)) => bench.execute(),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Soak(soak)) => soak.execute(),
        Some(Command::Source(source)) => source.execute(),
    }
}

fn say_json(results: &Envelope<impl serde::Serialize>) {
    say(results.to_json().trim_end());
}

/// On standard error, and only where that is a terminal.
fn progress_bar(length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style)
}
