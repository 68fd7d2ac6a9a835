//! The demos: safe Rust on [`crate::gl`], with no window, clock or file.

mod fast;
mod frame;
mod labyrinth;
mod landscape;
mod lesson;
mod life;
mod origami;
mod perlin_mesh;
mod scene;
mod sdf;
mod setup;
mod source;

use std::sync::LazyLock;

pub use frame::{Date, Frame, LiveInputs, Tick};
pub use lesson::{Lesson, Line, Listing};
pub use scene::Scene;
pub use setup::{Path, Precision, Setup};
pub use source::{Extras, Source};

use crate::gl::{Compiler, Gpu, Surface, Texture};
use crate::parameter::Parameter;
pub use crate::pointer::Gesture;
use crate::{Error, Picture, Result, Texels};

/// What a gesture did to a scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Reaction {
    /// Nothing.
    None,
    /// It moved a parameter.
    Tuned,
    /// It changed the simulation's state.
    Edited,
}

/// A scene, built for one GPU, size and path.
pub trait Demo {
    /// Advances the simulation, if there is one.
    fn step(&mut self, _frame: &Frame) {}

    /// Displays the frame that was last stepped.
    fn draw(&self, frame: &Frame, target: &Surface);

    /// Whether its target must have a depth buffer.
    fn needs_depth(&self) -> bool {
        false
    }

    /// Takes up changes to its live parameters.
    fn tune(&mut self, _setup: &Setup) {}

    /// Answers the pointer, by editing its state or by changing parameters in `setup`.
    fn react(&mut self, _: Gesture, _: &Frame, _setup: &mut Setup) -> Result<Reaction> {
        Ok(Reaction::None)
    }

    /// Whether this parameter has no effect under the present values of the others.
    fn ignores(&self, _: &Parameter) -> bool {
        false
    }

    /// Whether a frame depends on what this parameter was in earlier ones.
    fn remembers(&self, _: &Parameter) -> bool {
        false
    }

    /// What it takes from a live screen.
    fn live_inputs(&self) -> LiveInputs {
        LiveInputs::default()
    }

    /// The parameters that give a file what this frame took from its [`Tick`], as `--set` takes them.
    fn parameters_for_tick(&self, _: &Frame) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Takes a key, by its code in JavaScript. Returns whether the scene reads keys.
    fn handle_key(&mut self, _code: u8, _is_down: bool) -> bool {
        false
    }

    /// What it remembers on the GPU, by name, for the scene that is built in its place.
    fn buffers(&self) -> Vec<(&str, &Texture)> {
        Vec::new()
    }

    /// Carries on from the [`Self::buffers`] of the scene that it replaces.
    fn inherit(&mut self, _earlier: &[(&str, &Texture)]) {}

    /// The simulation's cells as the original stores them, whatever the path.
    fn state(&self) -> Result<Option<Texels>> {
        Ok(None)
    }

    /// Replaces those cells.
    fn restore(&mut self, _state: &Texels) -> Result<()> {
        Err(Error::Input("this scene has no cells to restore".into()))
    }

    /// The state that stepping `frame` should make of `before`, worked out on the CPU.
    fn rule(&self, _frame: &Frame, _before: &Texels) -> Option<Texels> {
        None
    }

    /// For a scene whose original hashes on the GPU, and so draws another picture on each.
    fn noise_free_checks(&self) -> Option<&dyn NoiseFreeChecks> {
        None
    }
}

/// What can be checked in a picture of a cellular scene that grew from other noise than ours.
pub trait NoiseFreeChecks {
    /// The cells that `picture` shows, whatever its scale.
    fn cells_in(&self, picture: &Picture) -> Texels;

    /// Whether `cells` grew from other noise.
    fn has_other_noise(&self, cells: &Texels) -> bool;

    /// A way in which `cells` break the rule on any noise. A channel may be `slack` levels off.
    fn flaw(&self, cells: &Texels, slack: u8) -> Option<String>;

    /// How `cells` have grown too little or too much for the frame at which we have `ours`.
    fn growth_flaw(&self, cells: &Texels, ours: &Texels) -> Option<String>;
}

/// Where a demo's hash is computed.
#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum NoiseSource {
    /// On the CPU, so that every device draws the same picture.
    Host,
    /// In the fragment shader, as published.
    Shader,
}

/// Every scene of every demo. A demo's first scene is its default.
pub fn scenes() -> &'static [Scene] {
    static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
        let demos = [
            (life::scenes(), life::lessons::LESSONS),
            (labyrinth::scenes(), labyrinth::lessons::LESSONS),
            (sdf::scenes(), sdf::lessons::LESSONS),
            (origami::scenes(), origami::lessons::LESSONS),
            (landscape::scenes(), landscape::lessons::LESSONS),
            (perlin_mesh::scenes(), perlin_mesh::lessons::LESSONS),
        ];
        let taught = |(scenes, lessons): (Vec<Scene>, &'static [Lesson])| {
            scenes.into_iter().map(move |scene| {
                let step = lessons.iter().position(|lesson| lesson.scene == scene.name);
                Scene { lesson: step.map(|step| lessons[step]), step: step.unwrap_or(0), ..scene }
            })
        };
        demos.into_iter().flat_map(taught).collect()
    });
    &SCENES
}

/// Every scene in the gallery's order: each demo's as its original takes its steps.
pub fn gallery() -> impl Iterator<Item = &'static Scene> {
    demos().flat_map(|scenes| {
        let mut steps = Vec::from_iter(scenes);
        steps.sort_by_key(|scene| scene.step);
        steps
    })
}

/// The scenes, a demo at a time.
pub fn demos() -> impl Iterator<Item = &'static [Scene]> {
    scenes().chunk_by(|one, next| one.demo == next.demo)
}

pub(crate) fn no_demo(name: &str) -> Error {
    let names = listed(demos().map(|scenes| &*scenes[0].demo));
    Error::Input(format!("there is no demo '{name}'; the demos are: {names}"))
}

/// The named scene of `demo`, or its default one.
pub fn find(demo: &str, scene: Option<&str>) -> Result<&'static Scene> {
    let scenes = demos().find(|scenes| scenes[0].demo == demo).ok_or_else(|| no_demo(demo))?;
    let name = scene.unwrap_or(&scenes[0].name);
    scenes.iter().find(|scene| scene.name == name).ok_or_else(|| {
        let names = listed(scenes.iter().map(|scene| &*scene.name));
        Error::Input(format!("{demo} has no scene '{name}'; its scenes are: {names}"))
    })
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(String::from).reduce(|list, name| list + ", " + &name).unwrap_or("none".into())
}

/// Fails unless `state` fits a world of `size` cells.
pub fn check_state_size(state: &Texels, size: crate::Size) -> Result<()> {
    if state.size() != size {
        return Err(Error::Input(format!("this scene has {size} cells, not {}", state.size())));
    }
    Ok(())
}

/// Refuses `what` where it would draw garbage, saying `why`.
fn require_wide_floats(gpu: &Gpu, compiler: &Compiler, what: &str, why: &str) -> Result<()> {
    if !compiler.has_wide_floats(gpu) {
        return Err(Error::Unsupported(format!(
            "{what} needs highp, and fragment shaders here have only half floats: {why}"
        )));
    }
    Ok(())
}
