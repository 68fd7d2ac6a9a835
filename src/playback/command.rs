//! What can be asked of a playback, by a key, a panel or a page.

use super::{Playback, SPEEDS, Stop};
use crate::demos::{Path, Scene};
use crate::gl::Edit;
use crate::{Request, Result};

/// One thing that a user asks for.
#[derive(Clone)]
pub enum Command {
    /// Play, and stop at no frame.
    Play,
    /// Pause, or play again.
    Pause,
    /// Pause, and take one step.
    Step,
    /// Start the scene over.
    Restart,
    /// Go forwards (1) or backwards (-1) among the demo's scenes, or through the playlist.
    Scene(isize),
    /// The same, among the demos.
    Demo(isize),
    /// Go to this scene.
    Show(&'static Scene),
    /// Start what this asks for, from its first frame.
    Open(Box<Request>),
    /// Choose the control after (1) or before (-1), for [`Command::Nudge`].
    Choose(isize),
    /// Change the chosen control by this many of its steps.
    Nudge(i32),
    /// Set the control at an index of [`Settings::controls`](crate::Settings::controls) to a value
    /// as `--set` takes it.
    Set(usize, String),
    /// Play this many times faster than the scene's own pace.
    Speed(f64),
    /// Multiply the speed by this.
    Faster(f64),
    /// Move the wipe's seam to this share of the picture, or with None end the wipe.
    Wipe(Option<f32>),
    /// Start over on the faithful path with this text in place of one of the scene's shader files.
    /// None puts ours back.
    Edit(String, Option<String>),
    /// Read a scene that came from files again.
    Reload,
}

impl Playback {
    /// Carries out `command`. After an error the scene goes on as it was.
    pub fn execute(&mut self, command: Command) -> Result<()> {
        let Self { host, .. } = *self;
        // Neither a pause nor a wait at the old speed is time for the scene to make up.
        if !self.is_running() || matches!(command, Command::Speed(_)) {
            self.clock.hold();
        }
        let wipe = self.wipe.take();
        match command {
            Command::Speed(speed) => {
                self.options.speed = Some(speed.clamp(SPEEDS[0], SPEEDS[1])).filter(|&it| it != 1.0)
            }
            Command::Faster(factor) => {
                self.execute(Command::Speed(self.speed() * factor))?;
                (host.log)(&format!("speed {}", self.speed()));
            }
            Command::Wipe(position) => {
                self.wipe = wipe.zip(position).map(|(mut wipe, position)| {
                    wipe.position = position.clamp(0.0, 1.0);
                    wipe
                })
            }
            Command::Edit(file, text) => {
                let mut settings = self.settings().clone();
                settings.unchecked().edits.retain(|edit| edit.file != file);
                if let Some(text) = text {
                    let text = glsl::decode(&file, text.as_bytes())?;
                    settings.unchecked().path = Path::Faithful;
                    settings.unchecked().edits.push(Edit { file, text });
                }
                self.apply(&settings)?;
            }
            Command::Play => (self.paused, self.options.stop_at) = (false, None),
            Command::Pause => (self.paused, self.leaves_at) = (!self.paused, None),
            Command::Step => {
                self.paused = true;
                self.step_once();
            }
            Command::Restart => self.player.restart(&self.settings().clone())?,
            Command::Scene(by) => self.go_among_scenes(by)?,
            Command::Demo(by) => self.go_among_demos(by)?,
            Command::Show(scene) if scene.id() == self.settings().scene.id() => {}
            Command::Show(scene) => self.start(&Stop::plain(self.settings().for_scene(scene)))?,
            Command::Open(request) => self.start(&Stop::plain(host.check(&request)?))?,
            Command::Choose(by) => {
                let count = self.settings().controls().len() as isize;
                let next = self.chosen.map_or(by.min(0), |chosen| chosen as isize + by);
                let index = *self.chosen.insert(next.rem_euclid(count) as usize);
                let (control, value) = &self.settings().controls()[index];
                (host.log)(&format!(
                    "{}={value} ({}): {}",
                    control.name, control.kind, control.about
                ));
            }
            Command::Nudge(steps) => {
                let index = *self.chosen.get_or_insert(0);
                let (control, value) = &self.settings().controls()[index];
                let (name, text) = (control.name.clone(), control.nudged(value, steps).to_string());
                self.execute(Command::Set(index, text.clone()))?;
                (host.log)(&format!("{name}={text}"));
            }
            Command::Set(index, text) => {
                let mut settings = self.settings().clone();
                settings.set_control(index, &text, &host.read)?;
                // Only the faithful shaders can have been edited.
                if settings.path == Path::Fast {
                    settings.unchecked().edits.clear();
                }
                self.apply(&settings)?;
            }
            Command::Reload => {
                // Parameters that are still there keep their values.
                let scene = (host.find)(&self.settings().request(), &host.read)?;
                self.apply(&self.settings().for_scene(&scene))?;
                // It may have other uniforms now.
                self.chosen = None;
                (host.log)(&format!("reloaded {}", self.settings().scene.demo));
            }
        }
        Ok(())
    }
}
