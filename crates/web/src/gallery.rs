//! A playback on a canvas.

use retro_gles::playback::keys::{Action, KEYS, Key, WINDOW_KEYS, action};
use retro_gles::playback::{Command, Date, Host, Options, Playback, Viewport};
use retro_gles::{Button, Error, Gpu, PointerEvent, Request, Size, demos, picture};
use retro_gles_shader::ShaderRequest;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, js_sys};

use super::address;
use super::canvas::{open, seconds};
use super::files;

/// An error is thrown in JavaScript.
type Result<T> = std::result::Result<T, JsError>;

/// A canvas with a longer side is refused by some phones.
const LONGEST_CANVAS: f64 = 4096.0;

const HOST: Host = Host {
    read: files::read,
    find: retro_gles_shader::find,
    log: files::log,
    date: || Some(local_date()),
};

/// Every scene's demo and name in the gallery's order, and whether it is its demo's default, as JSON.
#[wasm_bindgen]
pub fn scenes() -> String {
    let is_default =
        |scene: &demos::Scene| demos::find(&scene.demo, None).is_ok_and(|it| it.name == scene.name);
    json(&Vec::from_iter(
        demos::gallery().map(|scene| (&scene.demo, &scene.name, is_default(scene))),
    ))
}

/// Each line of a shader, in coloured parts, as JSON.
#[wasm_bindgen]
pub fn highlight(text: &str) -> String {
    json(&Vec::from_iter(text.split('\n').map(glsl::highlight)))
}

/// Each key that a page takes and what it does, as JSON.
#[wasm_bindgen]
pub fn keys() -> String {
    json(&&KEYS[..WINDOW_KEYS])
}

#[wasm_bindgen]
pub struct Gallery {
    playback: Playback,
    gpu: Gpu,
    canvas: HtmlCanvasElement,
    /// The canvas's size.
    viewport: Viewport,
    /// The size that the page has room for. The canvas keeps its own while a change would lose cells.
    room: Viewport,
    /// The address's `tour` and `render-scale`, as they were written.
    showing: Vec<(String, String)>,
    /// What was wrong in the address, a line each.
    mistakes: String,
    /// On the way to the address's frame: the steps in the last stride, and when that began.
    stride: (u32, f64),
}

#[wasm_bindgen]
impl Gallery {
    /// Starts what `query` asks for, in a space of `width` by `height` points at `ratio`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        canvas: HtmlCanvasElement,
        query: &str,
        width: u32,
        height: u32,
        ratio: f64,
    ) -> Result<Self> {
        let (gpu, (asked, mut mistakes)) = (open(&canvas)?, address::from_query(query, &HOST.read));
        let Request { size, scale, frames: stop_at, .. } = asked;
        let mut options = Options { size, scale, stop_at, ..Options::default() };
        let mut showing = Vec::new();
        for (name, text) in
            form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).into_owned()
        {
            let read = match &*name {
                "tour" => Options::parse_tour(&text).map(|seconds| options.tour = Some(seconds)),
                "speed" => Options::parse_speed(&text).map(|speed| options.speed = Some(speed)),
                "render-scale" => text.parse().map(|scale| options.render_scale = scale),
                _ => continue,
            };
            match read {
                Err(cause) => mistakes.push(Error::about(format!("{name}={text}"), cause)),
                Ok(()) if name == "speed" => {}
                Ok(()) => showing.push((name, text)),
            }
        }
        let mistakes = Vec::from_iter(mistakes.iter().map(Error::to_string)).join("\n");
        let viewport = viewport(&options, Size::new(width, height), ratio);
        let playback = Playback::new(
            &gpu,
            &retro_gles_shader::settings(&asked, &HOST.read)?,
            viewport,
            options,
            HOST,
        )?;
        let (room, stride) = (viewport, (1, seconds()));
        Ok(Self { playback, gpu, canvas, viewport, room, showing, mistakes, stride })
    }

    pub fn mistakes(&self) -> String {
        self.mistakes.clone()
    }

    /// Forgets the address's size and scale, and fits the picture to this space.
    pub fn unpin(&mut self, width: u32, height: u32, ratio: f64) -> Result<()> {
        self.playback.unpin();
        self.room = viewport(self.playback.options(), Size::new(width, height), ratio);
        self.fill_room()
    }

    /// Fits the picture to this space. If that would lose cells, it waits until the scene starts over.
    pub fn resize(&mut self, width: u32, height: u32, ratio: f64) -> Result<()> {
        self.room = viewport(self.playback.options(), Size::new(width, height), ratio);
        if self.playback.loses_state_in(self.room)? { Ok(()) } else { self.fill_room() }
    }

    fn fill_room(&mut self) -> Result<()> {
        let room = std::mem::replace(&mut self.room, self.viewport);
        self.playback.resize(room)?;
        (self.viewport, self.room) = (room, room);
        Ok(())
    }

    /// Says that nobody has seen the scene since its last frame.
    pub fn hold_clock(&mut self) {
        self.playback.hold_clock();
    }

    /// Goes to the scene at `index` of `scenes()`, and plays it.
    pub fn choose(&mut self, index: usize) -> Result<()> {
        let Some(scene) = demos::gallery().nth(index) else { return Ok(()) };
        self.playback.execute(Command::Show(scene))?;
        Ok(self.playback.execute(Command::Play)?)
    }

    /// Plays a shader among the files that were added. `.` is all of them, as Shadertoy's tabs.
    pub fn open(&mut self, name: &str) -> Result<()> {
        let request = Request {
            extras: ShaderRequest { media: Some("."), ..Default::default() }.extras(),
            ..Request::new(name)
        };
        self.playback.execute(Command::Open(request.into()))?;
        Ok(self.playback.execute(Command::Play)?)
    }

    /// Returns whether the scene reads keys.
    pub fn key(&mut self, code: u8, is_down: bool) -> bool {
        self.playback.player().key(code, is_down)
    }

    /// Changes the control at `index` of those that `describe` gives.
    pub fn set_control(&mut self, index: usize, text: String) -> Result<()> {
        Ok(self.playback.execute(Command::Set(index, text))?)
    }

    /// Carries out the key that a browser calls `name`. Returns what the page must do about it, if
    /// anything: `listing`, `wipe`, `help`, `fullscreen`, or just `refresh`.
    pub fn press(&mut self, name: &str) -> Result<Option<String>> {
        let key = match name {
            "ArrowLeft" => Key::Left,
            "ArrowRight" => Key::Right,
            "ArrowUp" => Key::Up,
            "ArrowDown" => Key::Down,
            _ => match name.parse() {
                Ok(letter) => Key::Letter(letter),
                Err(_) => return Ok(None),
            },
        };
        Ok(Some(
            match action(key) {
                Some(Action::Play(Command::Choose(_) | Command::Nudge(_))) => return Ok(None),
                Some(Action::Play(command)) => {
                    self.playback.execute(command).map(|()| "refresh")?
                }
                Some(Action::ToggleListing) => "listing",
                Some(Action::ToggleWipe) => "wipe",
                Some(Action::ToggleHelp) => "help",
                Some(Action::FullScreen) => "fullscreen",
                _ => return Ok(None),
            }
            .into(),
        ))
    }

    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        Ok(self.playback.execute(Command::Speed(speed))?)
    }

    /// The scene's faithful shaders, in coloured parts, as JSON.
    pub fn listings(&self) -> String {
        json(&self.playback.settings().scene.listings())
    }

    /// Plays the scene with `text` in place of one of those files, or with none as it is published.
    /// What it throws for a mistake in that file has the mistake's `line`.
    pub fn edit(&mut self, file: String, text: Option<String>) -> std::result::Result<(), JsValue> {
        let edited = self.playback.execute(Command::Edit(file.clone(), text));
        edited.and_then(|()| self.playback.execute(Command::Play)).map_err(|error| {
            let thrown = JsValue::from(JsError::from(&error));
            if let Error::Shader(mistake) = error
                && mistake.location.file == file
            {
                js_sys::Reflect::set(&thrown, &"line".into(), &mistake.location.line.into()).ok();
            }
            thrown
        })
    }

    /// The name of the recorded case that is nearest to what is shown.
    pub fn recorded_case(&self) -> Option<String> {
        self.playback.recorded_case().map(|case| case.name.clone())
    }

    /// Shows the case of this name beside `png`, its recorded picture.
    pub fn start_wipe(&mut self, name: &str, png: &[u8]) -> Result<()> {
        let Some(case) = retro_gles::compare::cases().iter().find(|case| case.name == name) else {
            return Ok(());
        };
        Ok(self.playback.start_wipe(case, &picture::decode(name, png)?)?)
    }

    /// Moves the wipe's seam, or with no position ends the wipe.
    pub fn move_wipe(&mut self, position: Option<f32>) -> Result<()> {
        Ok(self.playback.execute(Command::Wipe(position))?)
    }

    pub fn toggle_pause(&mut self) -> Result<()> {
        Ok(self.playback.execute(Command::Pause)?)
    }

    pub fn step(&mut self) -> Result<()> {
        Ok(self.playback.execute(Command::Step)?)
    }

    pub fn restart(&mut self) -> Result<()> {
        Ok(self.playback.execute(Command::Restart)?)
    }

    /// The pointer is at these shares of the canvas, from its top left, and is down or not.
    pub fn point(&mut self, across: f32, down: f32, is_down: bool) -> Result<()> {
        let [width, height] = self.viewport.pixels.floats();
        let was_down = self.playback.player().pointer().holds(Button::Left);
        self.playback.point(PointerEvent::Moved([across * width, down * height]))?;
        match (was_down, is_down) {
            (false, true) => {
                Ok(self.playback.point(PointerEvent::Pressed(Button::Left)).map(drop)?)
            }
            (true, false) => {
                Ok(self.playback.point(PointerEvent::Released(Button::Left)).map(drop)?)
            }
            _ => Ok(()),
        }
    }

    /// Returns whether the scene made use of it.
    pub fn scroll(&mut self, notches: f32) -> Result<bool> {
        Ok(self.playback.point(PointerEvent::Scrolled(notches))?)
    }

    /// Takes the steps that are due, and shows the result. Returns whether what `describe` gives has changed.
    /// `is_stale` says that the page has changed something since the last draw.
    pub fn draw(&mut self, refresh_rate: f64, is_stale: bool) -> Result<bool> {
        let state = |playback: &Playback| {
            (playback.settings().scene.id(), playback.settings().size, playback.is_paused())
        };
        let before = state(&self.playback);
        if self.viewport != self.room && self.playback.player().frames_done() == 0 {
            self.fill_room()?;
        }
        let pixels = self.viewport.pixels;
        if Size::new(self.canvas.width(), self.canvas.height()) != pixels {
            self.canvas.set_width(pixels.width);
            self.canvas.set_height(pixels.height);
        }
        // The address's frame is reached in strides that are as long as still leaves the page alive.
        let (steps, began) = self.stride;
        let steps = if seconds() - began < 0.1 {
            steps.saturating_mul(2).min(1024)
        } else {
            steps.div_ceil(2)
        };
        self.stride = (steps, seconds());
        let frame = self.playback.frame();
        if self.playback.seek(steps)? {
            self.playback.player().wait()?;
        }
        // A canvas keeps its picture, so a fast screen need not be drawn on between two steps.
        let is_early = self.playback.due().is_some_and(|due| due > seconds());
        if is_early && !is_stale && self.playback.frame() == frame {
            return Ok(state(&self.playback) != before);
        }
        self.playback.draw(seconds(), refresh_rate)?;
        // Asking a browser for errors makes it wait for the GPU, so only a first frame does.
        if self.playback.frame() == 1 {
            self.gpu.check()?;
        }
        Ok(state(&self.playback) != before)
    }

    /// The seconds until the next draw: 0 in an animation, and None if nothing will change by itself.
    pub fn wait(&self) -> Option<f64> {
        self.playback
            .due()
            .map(|due| if self.playback.is_running() { 0.0 } else { due - seconds() })
    }

    /// All that the page shows beside the picture, as JSON.
    pub fn describe(&mut self) -> String {
        let player = self.playback.player();
        let (shown, departures) = (player.request(), player.departures());
        let departures = Vec::from_iter(departures.map(|what| what.to_string()));
        let settings = self.playback.settings();
        let (Options { size, scale, stop_at, speed, .. }, frame) =
            (self.playback.options().clone(), self.playback.frame());
        let is_paused = self.playback.is_paused() && settings.scene.animated;
        let frames = stop_at.filter(|&last| last > frame);
        let mut request = Request { size, scale, frames, ..settings.request() };
        if is_paused {
            (request.frames, request.time) = (shown.frames, shown.time);
        }
        // The page would not give the picture this size again.
        if is_paused && self.viewport != self.room {
            (request.size, request.scale) = (Some(settings.size), Some(self.viewport.scale));
        }
        let speed = speed.map(|speed| ("speed".to_owned(), speed.to_string()));
        let query = address::to_query(&request);
        let control = |(parameter, value)| json!({ "parameter": parameter, "value": value });
        json(&json!({
            "scene": demos::gallery().position(|scene| scene.id() == settings.scene.id()),
            "own": settings.scene.source.is_some(),
            "about": settings.scene.about,
            "lesson": settings.scene.lesson,
            "speed": self.playback.speed(),
            "pinned": size.is_some() || scale.is_some(),
            "recorded": self.recorded_case().is_some(),
            "wipe": self.playback.wipe(),
            "credit": settings.scene.credit,
            "animated": settings.scene.animated,
            "paused": self.playback.is_paused(),
            "held": self.viewport != self.room,
            "departures": departures,
            "points": [settings.size.width, settings.size.height],
            "controls": Vec::from_iter(settings.controls().into_iter().map(control)),
            "query": form_urlencoded::Serializer::new(query).extend_pairs(self.showing.iter().chain(&speed)).finish(),
            "renderer": self.gpu.capabilities().identity.to_string(),
        }))
    }
}

/// A size or a scale in the address overrides the page's.
fn viewport(options: &Options, space: Size, ratio: f64) -> Viewport {
    let size = options.size.unwrap_or(space);
    let scale = options.scale.unwrap_or(ratio.min(LONGEST_CANVAS / f64::from(size.longest())));
    Viewport { pixels: size.scaled(scale), scale }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("all keys are text")
}

fn local_date() -> Date {
    let now = js_sys::Date::new_0();
    let seconds = (now.get_hours() * 60 + now.get_minutes()) * 60 + now.get_seconds();
    Date {
        year: now.get_full_year() as i32,
        month: now.get_month() + 1,
        day: now.get_date(),
        seconds: f64::from(seconds) + f64::from(now.get_milliseconds()) / 1000.0,
    }
}
