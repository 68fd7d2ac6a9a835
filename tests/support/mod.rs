//! What the port's tests share with the program's.
// Each of the two uses only a part.
#![allow(dead_code, unused_imports)]

pub mod desktop;
mod process;

use std::path::{Path, PathBuf};

use retro_gles::{Gpu, Picture, Player, Request, Size, host, render};

pub use self::process::{Ran, before_deadline, finish, outcome, signal, wait_for};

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

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
