//! What the tests share.

pub mod board;
#[path = "../../../../../tests/support/mod.rs"]
mod port;
pub mod random_shader;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use retro_gles::{Picture, picture};
use tempfile::TempDir;

pub use self::port::*;

/// The workspace's folder.
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// An empty folder to run the program in, with no display.
pub struct Sandbox(TempDir);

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

impl Ran {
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
    compile.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/support/faulty_egl.c"));
    finish(compile.arg("-o").arg(folder.join("libEGL.so.1"))).expect(0, &[]);
    folder
});
