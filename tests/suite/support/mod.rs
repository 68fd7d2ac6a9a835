//! What the tests share.

pub mod board;
pub mod desktop;
pub mod random_shader;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::LazyLock;

use retro_gles::{Gpu, Picture, Player, Request, Size, host, picture, render};
use tempfile::TempDir;

/// A missing driver fails the test.
pub fn gpu() -> Gpu {
    host::headless::open(None).unwrap()
}

/// The same driver, taken for a software renderer and for a GPU. The fast path treats them apart.
pub fn as_software_and_hardware() -> [Gpu; 2] {
    let gpu = gpu();
    [true, false].map(|software| {
        let mut capabilities = gpu.capabilities().clone();
        capabilities.identity.software = software;
        gpu.with_capabilities(capabilities)
    })
}

pub fn scene(demo: &str, scene: &str, width: u32, height: u32) -> Request {
    Request {
        scene: Some(scene.into()),
        size: Some(Size::new(width, height)),
        ..Request::new(demo)
    }
}

pub fn draw(gpu: &Gpu, request: &Request) -> Picture {
    let drawn = request.check().and_then(|settings| render(gpu, &settings));
    drawn.unwrap_or_else(|error| panic!("{}: {error}", request.command()))
}

pub fn player(gpu: &Gpu, request: &Request) -> Player {
    Player::new(gpu, &request.check().unwrap()).unwrap()
}

/// An empty folder to run the program in, with no display.
pub struct Sandbox(TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program, with arguments that are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retro-gles"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// The program, on a driver with these faults; `faulty_egl.c` lists them.
    pub fn on_faulty_driver(&self, faults: &[(&str, &str)], arguments: &str) -> Command {
        let mut command = self.command(arguments);
        command.env("LD_LIBRARY_PATH", &*FAULTY_EGL).envs(faults.iter().copied());
        command
    }

    /// Runs a line of the shell's, in which `$0` is the program.
    pub fn shell(&self, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_retro-gles")]).current_dir(self.0.path());
        finish(shell.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(&mut self.command(arguments))
    }

    pub fn picture(&self, name: &str) -> Picture {
        picture::decode(name, &std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// The names in one of its folders, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Sends the signal of this name, such as `INT`.
pub fn signal(child: &Child, name: &str) {
    // It fails for a child that has already gone.
    finish(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]));
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn finish(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] =
            [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: status.code(), stdout, stderr }
    }
}

impl Ran {
    /// Asserts the exit status, and that each phrase was printed.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for phrase in phrases {
            let found = self.stdout.contains(phrase) || self.stderr.contains(phrase);
            assert!(found, "no '{phrase}' in:\n{}{}", self.stdout, self.stderr);
        }
        self
    }

    /// What the faulty driver's `COUNT` printed.
    pub fn calls(&self) -> serde_json::Value {
        serde_json::from_str(self.stderr.lines().last().unwrap()).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A folder with a `libEGL.so.1` that stands between the program and the real one.
static FAULTY_EGL: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("faulty-egl-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let real = finish(Command::new("cc").arg("-print-file-name=libEGL.so.1")).stdout;
    let mut compile = Command::new("cc");
    compile.args([
        "-shared",
        "-fPIC",
        "-Wall",
        "-Werror",
        &format!("-DREAL_EGL={:?}", real.trim()),
    ]);
    compile.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/support/faulty_egl.c"));
    finish(compile.arg("-o").arg(folder.join("libEGL.so.1"))).expect(0, &[]);
    folder
});
