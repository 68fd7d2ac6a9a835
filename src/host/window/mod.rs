//! Shows demos in a window.

#[cfg(windows)]
pub(super) mod hidden;
mod keys;
mod mouse;
#[cfg_attr(not(feature = "panel"), path = "panel/absent.rs")]
mod panel;
mod screen;
mod viewer;

use std::time::{Duration, Instant};

use glutin::config::Config;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use self::screen::{Screen, no_window, open_window};
use self::viewer::Viewer;
use super::watch::Watch;
use crate::host::terminal::warn;
use crate::{Error, Result, Settings};

/// A context that is lost this often in a row, with no frame between, will not come back.
const MOST_LOSSES: u32 = 3;

/// What a window does differently from a file.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Pixels a point, in place of the monitor's.
    pub scale: Option<f64>,
    /// Pause after this many frames.
    pub stop_at: Option<u32>,
    /// Whether the on-screen controls are hidden.
    pub panel_hidden: bool,
    /// The longest that one frame may take, in place of the usual limit for a user's shader.
    pub timeout: Option<Duration>,
}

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

    /// Runs the scene until the window closes. A user's shader is read again whenever it is saved.
    pub fn show(self, settings: Settings, options: Options) -> Result<()> {
        let proxy = self.0.create_proxy();
        // The loop is gone only when the program is about to be.
        let wake = move || proxy.send_event(()).unwrap_or_default();
        let watch = settings.scene.shader.as_ref().map(|file| Watch::new(file.names(), wake));
        let _watch = watch.transpose().map_err(warn);
        let mut app =
            App { viewer: None, window: None, settings, options, losses: 0, outcome: Ok(()) };
        self.0.run_app(&mut app).map_err(no_window)?;
        app.outcome
    }
}

struct App {
    /// Before the window, since its surface must go first.
    viewer: Option<Viewer>,
    window: Option<(Window, Config)>,
    /// What the next viewer starts with.
    settings: Settings,
    options: Options,
    losses: u32,
    outcome: Result<()>,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let (points, pixels) = (self.settings.size, self.settings.pixels());
        let size: winit::dpi::Size = match self.options.scale {
            Some(_) => PhysicalSize::new(pixels.width, pixels.height).into(),
            None => LogicalSize::new(points.width, points.height).into(),
        };
        let attributes =
            Window::default_attributes().with_title("retro-gles").with_inner_size(size);
        self.window = Some(open_window(events, attributes)?);
        self.rebuild()?;
        warn(keys::HELP);
        Ok(())
    }

    /// Makes a new context, and the scene on it.
    fn rebuild(&mut self) -> Result<()> {
        if let Some(viewer) = self.viewer.take() {
            (self.settings, self.options) = (viewer.settings().clone(), viewer.options());
        }
        let Some((window, config)) = &self.window else { return Ok(()) };
        let screen = Screen::new(window, config)?;
        warn(format_args!("{}", screen.gpu.capabilities().identity));
        self.viewer = Some(Viewer::new(window, screen, &self.settings, self.options)?);
        window.request_redraw();
        Ok(())
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let (Some(viewer), Some((window, _))) = (&mut self.viewer, &self.window) else {
            return Ok(());
        };
        match event {
            WindowEvent::RedrawRequested => {
                viewer.redraw(window)?;
                self.losses = 0;
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            _ => viewer.hear(window, &event)?,
        }
        if viewer.has_quit() {
            events.exit();
        }
        Ok(())
    }

    fn settle(&mut self, events: &ActiveEventLoop, mut result: Result<()>) {
        while result == Err(Error::ContextLost) && self.losses < MOST_LOSSES {
            warn("the GL context was lost: rebuilding the scene");
            self.losses += 1;
            result = self.rebuild();
        }
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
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

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(viewer) = &mut self.viewer {
            viewer.hear_of_edit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let (Some(viewer), Some((window, _))) = (&self.viewer, &self.window) else { return };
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
