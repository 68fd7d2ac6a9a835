//! A player on a canvas.

use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{json, open, seconds};
use crate::gl::Blit;
use crate::glsl::Floats;
use crate::pace::Pace;
use crate::parameter::no_files;
use crate::{Button, Gpu, Player, PointerEvent, Request, Result, Settings, Size, demos};

/// Every scene's demo and name, as JSON.
#[wasm_bindgen]
pub fn scenes() -> String {
    json(&Vec::from_iter(demos::scenes().iter().map(|scene| [&scene.demo, &scene.name])))
}

#[wasm_bindgen]
pub struct Gallery {
    player: Player,
    blit: Blit,
    gpu: Gpu,
    canvas: HtmlCanvasElement,
    /// What the URL asked for. A size or a scale there overrides the page's.
    asked: Request,
    pace: Pace,
    paused: bool,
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
        let player =
            Player::new(&gpu, &fitted(&gpu, &asked, &asked.check()?, width, height, ratio))?;
        let blit = Blit::new(&gpu.with_floats(Floats::High))?;
        Ok(Self { player, blit, gpu, canvas, asked, pace: Pace::default(), paused: false })
    }

    pub fn resize(&mut self, width: u32, height: u32, ratio: f64) -> Result<()> {
        self.player.apply(&fitted(
            &self.gpu,
            &self.asked,
            self.player.settings(),
            width,
            height,
            ratio,
        ))
    }

    /// Goes to the scene at `index` of `scenes()`.
    pub fn choose(&mut self, index: usize) -> Result<()> {
        let Some(scene) = demos::scenes().get(index) else { return Ok(()) };
        self.player.apply(&self.player.settings().for_scene(scene))?;
        (self.asked.frames, self.paused) = (None, false);
        Ok(())
    }

    /// Changes the control at `index` of those that `describe` gives.
    pub fn set_control(&mut self, index: usize, text: &str) -> Result<()> {
        let mut settings = self.player.settings().clone();
        settings.set_control(index, text, &no_files)?;
        self.player.apply(&settings)
    }

    pub fn toggle_pause(&mut self) {
        self.paused = !self.paused;
    }

    pub fn step(&mut self) {
        self.paused = true;
        self.player.step();
    }

    pub fn restart(&mut self) -> Result<()> {
        self.player.restart(&self.player.settings().clone())
    }

    /// The pointer is at these shares of the canvas, from its top left, and is down or not.
    pub fn point(&mut self, across: f32, down: f32, is_down: bool) -> Result<()> {
        let [width, height] = self.player.settings().pixels().floats();
        let was_down = self.player.pointer().holds(Button::Left);
        self.player.point(PointerEvent::Moved([across * width, (1.0 - down) * height]))?;
        match (was_down, is_down) {
            (false, true) => self.player.point(PointerEvent::Pressed(Button::Left)).map(drop),
            (true, false) => self.player.point(PointerEvent::Released(Button::Left)).map(drop),
            _ => Ok(()),
        }
    }

    /// Returns whether the scene made use of it.
    pub fn scroll(&mut self, notches: f32) -> Result<bool> {
        self.player.point(PointerEvent::Scrolled(notches))
    }

    /// Takes the steps that are due, and shows the result. Returns whether more will come.
    pub fn draw(&mut self, refresh_rate: f64) -> Result<bool> {
        let is_first = self.player.frames_done() == 0;
        let animated = self.player.settings().scene.animated;
        for _ in 0..self.pace.steps(seconds(), refresh_rate).max(is_first.into()) {
            if animated && !self.paused {
                self.player.step();
                self.paused = self.asked.frames == Some(self.player.frames_done());
            }
        }
        let pixels = self.player.settings().pixels();
        if Size::new(self.canvas.width(), self.canvas.height()) != pixels {
            self.canvas.set_width(pixels.width);
            self.canvas.set_height(pixels.height);
        }
        self.blit.present(self.player.target().texture(), [0.0, 0.0, 1.0, 1.0], pixels);
        // Asking a browser for errors makes it wait for the GPU, so only a first frame does.
        if is_first {
            self.gpu.check()?;
        }
        Ok(animated && !self.paused)
    }

    /// All that the page shows beside the picture, as JSON.
    pub fn describe(&self) -> String {
        let settings = self.player.settings();
        let Request { size, scale, frames, .. } = self.asked;
        let control = |(parameter, value)| json!({ "parameter": parameter, "value": value });
        json(&json!({
            "scene": demos::scenes().iter().position(|scene| scene.id() == settings.scene.id()),
            "about": settings.scene.about,
            "credit": settings.scene.credit,
            "animated": settings.scene.animated,
            "paused": self.paused,
            "points": [settings.size.width, settings.size.height],
            "controls": Vec::from_iter(settings.controls().into_iter().map(control)),
            "query": Request { size, scale, frames, ..settings.request() }.to_query(),
            "renderer": self.gpu.capabilities().identity.to_string(),
        }))
    }
}

fn fitted(
    gpu: &Gpu,
    asked: &Request,
    settings: &Settings,
    width: u32,
    height: u32,
    ratio: f64,
) -> Settings {
    let size = asked.size.unwrap_or(Size::new(width.max(1), height.max(1)));
    settings.fitted(gpu.capabilities(), size, asked.scale.unwrap_or(ratio))
}
