//! A playback on a canvas.

use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::files::HOST;
use super::{json, open, seconds};
use crate::playback::{Command, Options, Playback, Viewport};
use crate::{Button, Error, Gpu, PointerEvent, Request, Result, Size, demos};

/// Every scene's demo and name, as JSON.
#[wasm_bindgen]
pub fn scenes() -> String {
    json(&Vec::from_iter(demos::scenes().iter().map(|scene| [&scene.demo, &scene.name])))
}

#[wasm_bindgen]
pub struct Gallery {
    playback: Playback,
    gpu: Gpu,
    canvas: HtmlCanvasElement,
    viewport: Viewport,
    /// The address's `tour` and `render-scale`, as they were written.
    showing: Vec<(String, String)>,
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
        let (gpu, asked) = (open(&canvas)?, Request::from_query(query)?);
        let Request { size, scale, frames: stop_at, .. } = asked;
        let mut options = Options { size, scale, stop_at, ..Options::default() };
        let mut showing = Vec::new();
        for (name, text) in
            form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).into_owned()
        {
            let refusal = |cause| Error::about(format!("{name}={text}"), cause);
            match &*name {
                "tour" => options.tour = Some(Options::parse_tour(&text).map_err(refusal)?),
                "render-scale" => options.render_scale = text.parse().map_err(refusal)?,
                _ => continue,
            }
            showing.push((name, text));
        }
        let viewport = viewport(&options, Size::new(width, height), ratio);
        let playback =
            Playback::new(&gpu, &asked.check_with(&HOST.read)?, viewport, options, HOST)?;
        Ok(Self { playback, gpu, canvas, viewport, showing })
    }

    pub fn resize(&mut self, width: u32, height: u32, ratio: f64) -> Result<()> {
        let viewport = viewport(self.playback.options(), Size::new(width, height), ratio);
        self.playback.resize(viewport).map(|()| self.viewport = viewport)
    }

    /// Goes to the scene at `index` of `scenes()`, and plays it.
    pub fn choose(&mut self, index: usize) -> Result<()> {
        let Some(scene) = demos::scenes().get(index) else { return Ok(()) };
        self.playback.execute(Command::Show(scene))?;
        self.playback.execute(Command::Play)
    }

    /// Plays a shader among the files that were added. `.` is all of them, as Shadertoy's tabs.
    pub fn open(&mut self, name: &str) -> Result<()> {
        let request = Request { media: Some(".".into()), ..Request::new(name) };
        self.playback.execute(Command::Open(request.into()))?;
        self.playback.execute(Command::Play)
    }

    /// Returns whether the scene reads keys.
    pub fn key(&mut self, code: u8, is_down: bool) -> bool {
        self.playback.player().key(code, is_down)
    }

    /// Changes the control at `index` of those that `describe` gives.
    pub fn set_control(&mut self, index: usize, text: String) -> Result<()> {
        self.playback.execute(Command::Set(index, text))
    }

    pub fn toggle_pause(&mut self) -> Result<()> {
        self.playback.execute(Command::Pause)
    }

    pub fn step(&mut self) -> Result<()> {
        self.playback.execute(Command::Step)
    }

    pub fn restart(&mut self) -> Result<()> {
        self.playback.execute(Command::Restart)
    }

    /// The pointer is at these shares of the canvas, from its top left, and is down or not.
    pub fn point(&mut self, across: f32, down: f32, is_down: bool) -> Result<()> {
        let [width, height] = self.viewport.pixels.floats();
        let was_down = self.playback.player().pointer().holds(Button::Left);
        self.playback.point(PointerEvent::Moved([across * width, down * height]))?;
        match (was_down, is_down) {
            (false, true) => self.playback.point(PointerEvent::Pressed(Button::Left)).map(drop),
            (true, false) => self.playback.point(PointerEvent::Released(Button::Left)).map(drop),
            _ => Ok(()),
        }
    }

    /// Returns whether the scene made use of it.
    pub fn scroll(&mut self, notches: f32) -> Result<bool> {
        self.playback.point(PointerEvent::Scrolled(notches))
    }

    /// Takes the steps that are due, and shows the result. Returns whether what `describe` gives has changed.
    pub fn draw(&mut self, refresh_rate: f64) -> Result<bool> {
        let state = |playback: &Playback| (playback.settings().scene.id(), playback.is_paused());
        let (before, pixels) = (state(&self.playback), self.viewport.pixels);
        if Size::new(self.canvas.width(), self.canvas.height()) != pixels {
            self.canvas.set_width(pixels.width);
            self.canvas.set_height(pixels.height);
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
    pub fn describe(&self) -> String {
        let settings = self.playback.settings();
        let Options { size, scale, stop_at: frames, .. } = *self.playback.options();
        let query = Request { size, scale, frames, ..settings.request() }.to_query();
        let control = |(parameter, value)| json!({ "parameter": parameter, "value": value });
        json(&json!({
            "scene": demos::scenes().iter().position(|scene| scene.id() == settings.scene.id()),
            "own": settings.scene.shader.is_some(),
            "about": settings.scene.about,
            "credit": settings.scene.credit,
            "animated": settings.scene.animated,
            "paused": self.playback.is_paused(),
            "points": [settings.size.width, settings.size.height],
            "controls": Vec::from_iter(settings.controls().into_iter().map(control)),
            "query": form_urlencoded::Serializer::new(query).extend_pairs(&self.showing).finish(),
            "renderer": self.gpu.capabilities().identity.to_string(),
        }))
    }
}

/// A size or a scale in the address overrides the page's.
fn viewport(options: &Options, space: Size, ratio: f64) -> Viewport {
    let scale = options.scale.unwrap_or(ratio);
    Viewport { pixels: options.size.unwrap_or(space).scaled(scale), scale }
}
