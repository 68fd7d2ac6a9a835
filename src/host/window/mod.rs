//! Shows demos in a window.

mod events;
mod screen;

use std::sync::Arc;
use std::time::Instant;

use glutin::config::Config;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use self::screen::{Screen, no_window, open_window};
use super::context::recovering;
use super::terminal::warn;
use super::viewer::{self, Event, OnEdit, ShowOptions, Viewer};
use crate::playback::Viewport;
use crate::settings::STEPS_PER_SECOND;
use crate::{Error, Result, Settings, Size};

/// A connection to the desktop. A process can have only one.
pub struct Desktop(EventLoop<()>);

impl Desktop {
    /// Fails, saying why, where there is no display.
    pub fn connect() -> Result<Self, String> {
        let events = EventLoop::new().map_err(|error| error.to_string());
        // winit starts its messages with a line of its own source.
        events
            .map(Self)
            .map_err(|why| why.split_once(": ").map_or(why.clone(), |(_, why)| why.into()))
    }

    /// Runs the scene until the window closes.
    pub fn show(self, settings: Settings, options: ShowOptions) -> Result<()> {
        let proxy = self.0.create_proxy();
        // The loop is gone only when the program is about to be.
        let on_edit = Arc::new(move || proxy.send_event(()).unwrap_or_default());
        let mut app = App {
            viewer: None,
            window: None,
            settings,
            options,
            on_edit,
            title: String::new(),
            losses: 0,
            outcome: Ok(()),
        };
        match self.0.run_app(&mut app) {
            Err(EventLoopError::ExitFailure(_)) => {
                Err(Error::Driver("the display went away".into()))
            }
            ended => ended.map_err(no_window).and(app.outcome),
        }
    }
}

struct App {
    /// Before the window, since its surface must go first.
    viewer: Option<(Viewer, Screen)>,
    window: Option<(Window, Config)>,
    /// What the next viewer starts with.
    settings: Settings,
    options: ShowOptions,
    on_edit: OnEdit,
    title: String,
    /// How often the context has been lost since the last frame.
    losses: u32,
    outcome: Result<()>,
}

impl App {
    /// What the window asks for, on a screen of this scale.
    fn wanted_size(&self, scale: f64, has_panel: bool) -> winit::dpi::Size {
        let widened = |pixels, scale| {
            let viewport = Viewport { pixels, scale };
            let upright = viewer::with_room_for_panel(viewport, has_panel, &self.options);
            self.options.rotation.unwrap_or_default().size(upright)
        };
        if self.options.playback.scale.is_some() {
            let Size { width, height } = widened(self.settings.pixels(), scale);
            return PhysicalSize::new(width, height).into();
        }
        let Size { width, height } = widened(self.settings.size, 1.0);
        LogicalSize::new(width, height).into()
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let monitor = events.primary_monitor().or(events.available_monitors().next());
        let scale = monitor.map_or(1.0, |monitor| monitor.scale_factor());
        let size = self.wanted_size(scale, self.options.fittings.has_panel());
        let attributes = Window::default_attributes()
            .with_title("retro-gles")
            .with_inner_size(size)
            .with_fullscreen(fullscreen_if(self.options.fullscreen));
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes,
            "retro-gles",
            "retro-gles",
        );
        self.window = Some(open_window(events, attributes)?);
        self.rebuild()?;
        warn(viewer::HELP);
        Ok(())
    }

    /// Makes a new context, and the scene on it.
    fn rebuild(&mut self) -> Result<()> {
        let is_first = self.viewer.is_none();
        if let Some((viewer, _)) = self.viewer.take() {
            (self.settings, self.options) = (viewer.settings().clone(), viewer.options().clone());
        }
        let Some((window, config)) = &self.window else { return Ok(()) };
        let screen = Screen::new(window, config)?;
        let (mut viewport, options) = (viewport(window), self.options.clone());
        let mut viewer =
            Viewer::new(&screen.gpu, &self.settings, viewport, options, self.on_edit.clone())?;
        // Room was made for the panel before it was known whether the GPU can draw one.
        let [wide, narrow] = [self.options.fittings.has_panel(), viewer.has_panel()]
            .map(|has_panel| self.wanted_size(viewport.scale, has_panel));
        if is_first && wide != narrow {
            let size =
                window.request_inner_size(narrow).unwrap_or(narrow.to_physical(viewport.scale));
            viewport.pixels = Size::new(size.width, size.height);
            screen.resize(window);
            viewer.handle(Event::Resized(viewport))?;
        }
        self.viewer = Some((viewer, screen));
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let (Some((viewer, screen)), Some((window, _))) = (&mut self.viewer, &self.window) else {
            return Ok(());
        };
        let ShowOptions { fullscreen: was_fullscreen, panel_hidden: was_hidden, .. } =
            *viewer.options();
        let has_size = window.inner_size().width > 0 && window.inner_size().height > 0;
        match event {
            WindowEvent::RedrawRequested => {
                viewer.redraw(refresh_rate(window), || screen.swap(window))?;
                self.losses = 0;
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            // `--scale` fixes the pixels, but Wayland opens a window at scale 1 and then keeps its points.
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. }
                if self.options.playback.scale.is_some() && window.fullscreen().is_none() =>
            {
                let Size { width, height } = viewer.screen().pixels;
                inner_size_writer.request_inner_size(PhysicalSize::new(width, height)).ok();
            }
            // A minimised window has no size, and comes back as it was.
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } if has_size => {
                screen.resize(window);
                viewer.handle(Event::Resized(viewport(window)))?;
            }
            _ => {
                let mut both = events::held(&event).into_iter().chain(events::translate(&event));
                both.try_for_each(|event| viewer.handle(event))?
            }
        }
        if viewer.options().fullscreen != was_fullscreen {
            window.set_fullscreen(fullscreen_if(window.fullscreen().is_none()));
        }
        if viewer.options().panel_hidden != was_hidden
            && window.fullscreen().is_none() && !window.is_maximized()
            && let Some(Size { width, height }) = viewer.keep_picture()
            // Wayland does it at once, and sends no event.
            && window.request_inner_size(PhysicalSize::new(width, height)).is_some()
        {
            screen.resize(window);
            viewer.handle(Event::Resized(viewport(window)))?;
        }
        if viewer.has_quit() {
            events.exit();
        }
        Ok(())
    }

    /// Builds the scene again after a lost context, and ends the loop after any other error.
    fn settle(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        let mut losses = self.losses;
        if let Err(error) = recovering(result, &mut losses, || self.rebuild()) {
            self.outcome = Err(error);
            events.exit();
        }
        self.losses = losses;
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = self.open(events);
            self.settle(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let handled = self.handle(events, event);
        self.settle(events, handled);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        let handled =
            self.viewer.as_mut().map_or(Ok(()), |(viewer, _)| viewer.handle(Event::Edited));
        self.settle(events, handled);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let (Some((viewer, _)), Some((window, _))) = (&self.viewer, &self.window) else { return };
        if self.title != viewer.title() {
            self.title = viewer.title();
            window.set_title(&self.title);
        }
        events.set_control_flow(match viewer.due() {
            Some(due) if due > Instant::now() => ControlFlow::WaitUntil(due),
            Some(_) => {
                window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the display is still connected.
        self.viewer = None;
        self.window = None;
    }
}

fn fullscreen_if(is_wanted: bool) -> Option<Fullscreen> {
    is_wanted.then_some(Fullscreen::Borderless(None))
}

fn viewport(window: &Window) -> Viewport {
    let PhysicalSize { width, height } = window.inner_size();
    Viewport { pixels: Size::new(width.max(1), height.max(1)), scale: window.scale_factor() }
}

fn refresh_rate(window: &Window) -> f64 {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    millihertz.filter(|&rate| rate > 0).map_or(STEPS_PER_SECOND, |rate| f64::from(rate) / 1e3)
}
