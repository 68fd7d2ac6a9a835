//! The on-screen controls: egui's input and painting. It draws on the screen, never on a picture.

mod controls;
mod kept;
mod painter;
mod reading;
mod widgets;

use std::time::{Duration, Instant};

use egui::{Modifiers, Order, Pos2, RawInput, Rect, ViewportId};
use retro_gles::gl::Surface;
use retro_gles::host::{Event, Panel, Status};
use retro_gles::playback::Viewport;
use retro_gles::playback::keys::{Action, Key};
use retro_gles::{Button, Gpu, PointerEvent};

use self::kept::Kept;
use self::painter::Painter;

/// The least that egui works with.
const FONT_ATLAS_SIDE: u32 = 1024;
/// While a scene plays, the count of its frames is written anew this often. That repaints the panel.
const COUNT_PERIOD: Duration = Duration::from_secs(1);

pub struct Egui {
    egui: egui::Context,
    /// What has happened since the last layout.
    events: Vec<egui::Event>,
    listings: reading::Listings,
    painter: Painter,
    gpu: Gpu,
    /// In points.
    cursor: Pos2,
    began: Instant,
    due: Option<Instant>,
    laid_out_at: Instant,
    /// The first column of the screen that the last layout covers, if it covers all from there on.
    solid_from: Option<u32>,
    kept: Kept,
}

impl Egui {
    /// Says why not, if this GPU cannot draw it.
    pub fn new(gpu: &Gpu) -> Result<Self, String> {
        if gpu.capabilities().max_texture_size < FONT_ATLAS_SIDE {
            return Err(format!("this GPU has no textures of {FONT_ATLAS_SIDE} a side"));
        }
        let painter = Painter::new(gpu).map_err(|cause| cause.to_string())?;
        let egui = egui::Context::default();
        widgets::style(&egui);
        Ok(Self {
            egui,
            events: Vec::new(),
            listings: reading::Listings::default(),
            painter,
            gpu: gpu.clone(),
            cursor: Pos2::ZERO,
            began: Instant::now(),
            due: None,
            laid_out_at: Instant::now(),
            solid_from: None,
            kept: Kept::new(gpu).map_err(|cause| cause.to_string())?,
        })
    }

    /// egui's own answer is a frame old: wrong for a tap, or for a click on a slow device.
    fn is_under_cursor(&self) -> bool {
        self.egui.layer_id_at(self.cursor).is_some_and(|layer| layer.order != Order::Background)
    }
}

impl Panel for Egui {
    fn takes(&mut self, event: Event, viewport: Viewport) -> bool {
        let (cursor, modifiers) = (self.cursor, Modifiers::NONE);
        let click = |button, pressed| {
            let button = match button {
                Button::Left => egui::PointerButton::Primary,
                Button::Middle => egui::PointerButton::Middle,
                Button::Right => egui::PointerButton::Secondary,
            };
            egui::Event::PointerButton { pos: cursor, button, pressed, modifiers }
        };
        // Keys are the viewer's, unless a value is being typed or Esc has a menu to close.
        let wants = |key| {
            self.egui.egui_wants_keyboard_input()
                || key == Key::Escape && egui::Popup::is_any_open(&self.egui)
        };
        let (events, is_taken) = match event {
            Event::Key(key) if wants(key) => (typed(key), true),
            Event::Pointer(PointerEvent::Moved(position)) => {
                self.cursor = Pos2::from(position) / viewport.scale as f32;
                (vec![egui::Event::PointerMoved(self.cursor)], false)
            }
            Event::Pointer(PointerEvent::Pressed(button)) => {
                (vec![click(button, true)], self.is_under_cursor())
            }
            Event::Pointer(PointerEvent::Released(button)) => (vec![click(button, false)], false),
            Event::Pointer(PointerEvent::Scrolled(notches)) => {
                let (unit, delta, phase) =
                    (egui::MouseWheelUnit::Line, [0.0, notches].into(), egui::TouchPhase::Move);
                let source = egui::MouseWheelSource::Unknown;
                (
                    vec![egui::Event::MouseWheel { unit, delta, phase, source, modifiers }],
                    self.is_under_cursor(),
                )
            }
            _ => return false,
        };
        self.events.extend(events);
        self.due = Some(self.began);
        is_taken
    }

    fn due(&self) -> Option<Instant> {
        self.due
    }

    fn lay_out(&mut self, viewport: Viewport, status: &Status) -> retro_gles::Result<Vec<Action>> {
        let is_due = self.due.is_some_and(|due| due <= Instant::now());
        if status.only_plays && !is_due && self.laid_out_at.elapsed() < COUNT_PERIOD {
            return Ok(Vec::new());
        }
        // A slider misses a press that is released in the same layout, so what follows one waits.
        let is_press =
            |event: &egui::Event| matches!(event, egui::Event::PointerButton { pressed: true, .. });
        let taken =
            self.events.iter().position(is_press).map_or(self.events.len(), |press| press + 1);
        let points = egui::Vec2::from(viewport.pixels.floats()) / viewport.scale as f32;
        let mut input = RawInput {
            events: self.events.drain(..taken).collect(),
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            max_texture_side: Some(self.gpu.capabilities().max_texture_size as usize),
            time: Some(self.began.elapsed().as_secs_f64()),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(viewport.scale as f32);

        let mut actions = Vec::new();
        let output = self.egui.run_ui(input, |ui| {
            widgets::show(ui.ctx(), status, &mut actions);
            reading::show(ui.ctx(), status, &mut self.listings, &mut actions);
        });
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|root| root.repaint_delay);
        let wanted = delay.and_then(|delay| Instant::now().checked_add(delay));
        self.due = if self.events.is_empty() { wanted } else { Some(self.began) };
        let extents =
            output.shapes.iter().map(|it| it.shape.visual_bounding_rect().intersect(it.clip_rect));
        let leftmost =
            extents.filter(Rect::is_positive).map(|it| it.left()).fold(f32::MAX, f32::min);
        let beside = status.beside.filter(|&left| leftmost >= left - 1.0);
        self.solid_from = beside.map(|left| (left * output.pixels_per_point).round() as u32);
        (self.laid_out_at, self.kept.is_current) = (Instant::now(), false);
        let primitives = self.egui.tessellate(output.shapes, output.pixels_per_point);
        self.painter.load(primitives, output.textures_delta).map(|()| actions)
    }

    fn paint(&mut self, Viewport { pixels, .. }: Viewport) -> retro_gles::Result<()> {
        let paint = |surface: &Surface| self.painter.paint(surface, self.egui.pixels_per_point());
        match self.solid_from.filter(|_| self.gpu.capabilities().check_size(pixels).is_ok()) {
            Some(left) => self.kept.show(pixels, left, paint)?,
            None => paint(&Surface::screen(pixels)),
        }
        Ok(())
    }
}

/// A key going down and up, as egui takes it.
fn typed(key: Key) -> Vec<egui::Event> {
    let key = match key {
        Key::Letter(letter) => return vec![egui::Event::Text(letter.into())],
        Key::Escape => egui::Key::Escape,
        Key::Tab => egui::Key::Tab,
        Key::Enter => egui::Key::Enter,
        Key::Backspace => egui::Key::Backspace,
        Key::Delete => egui::Key::Delete,
        Key::Left => egui::Key::ArrowLeft,
        Key::Right => egui::Key::ArrowRight,
        Key::Up => egui::Key::ArrowUp,
        Key::Down => egui::Key::ArrowDown,
        Key::PageUp => egui::Key::PageUp,
        Key::PageDown => egui::Key::PageDown,
        Key::Home => egui::Key::Home,
        Key::End => egui::Key::End,
    };
    let event = |pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    vec![event(true), event(false)]
}
