//! Shows demos on a Linux screen that has no desktop, through DRM's mode setting, GBM and EGL.

mod card;
mod console;
mod decoder;
mod devices;
mod gbm;
mod scanout;
mod swap_chain;
mod terminal_keys;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use retro_gles::host::context::recovering;
use retro_gles::host::terminal::warn;
use retro_gles::host::{Event, HELP, OnEdit, ShowOptions, Viewer};
use retro_gles::playback::Viewport;
use retro_gles::playback::keys::Key;
use retro_gles::{Gpu, Result, Settings, Size};
use retro_gles_device as device;
use rustix::event::{PollFd, PollFlags, poll};

use self::console::Console;
use self::decoder::{Input, MODIFIERS};
use self::devices::Devices;
use self::scanout::Scanout;
use self::swap_chain::SwapChain;
use self::terminal_keys::TerminalKeys;
use super::video_mode::{Choice, Connector};

/// An edit or a switch of console is noticed within this time.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// The cursor is hidden once the mouse has rested this long.
const CURSOR_STAYS: Duration = Duration::from_secs(3);

/// Every socket for a screen, on every card.
pub fn connectors() -> Result<Vec<Connector>> {
    Ok(card::sockets()?.into_iter().map(|socket| socket.described).collect())
}

/// Whether standard input is a Linux console, and not a terminal window or SSH.
pub fn is_on_console() -> bool {
    console::of_standard_input().is_some()
}

/// A screen, with its console and its input devices. Dropping it gives all of them back.
pub struct Kms {
    /// First, so that the console's picture is back before our buffers go.
    scanout: Scanout,
    chain: SwapChain,
    devices: Devices,
    console: Console,
    keys: Option<TerminalKeys>,
    is_in_front: bool,
}

impl Kms {
    /// Makes a context on the screen. Nothing shows there until the first frame.
    pub fn open(choice: &Choice) -> Result<Self> {
        let (socket, mode) = card::choose(choice)?;
        let name = socket.described.name.clone();
        let scanout = Scanout::new(socket, mode)?;
        let chain = SwapChain::new(&scanout)?;
        warn(format_args!(
            "showing on {name}, at {}@{:.0}",
            card::size_of(&mode),
            card::refresh_rate(&mode)
        ));
        let keys = TerminalKeys::open();
        let devices = Devices::new(card::size_of(&mode), !(is_on_console() && keys.is_some()));
        Ok(Self { scanout, chain, devices, console: Console::open(), keys, is_in_front: true })
    }

    /// The GPU that draws for this screen.
    pub fn gpu(&self) -> &Gpu {
        &self.chain.gpu
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        card::size_of(&self.scanout.mode)
    }

    /// Runs the scene until Esc. A user's shader is read again whenever it is saved.
    pub fn show(mut self, settings: Settings, options: ShowOptions) -> Result<()> {
        let is_edited = Arc::new(AtomicBool::new(false));
        let flag = is_edited.clone();
        let on_edit: OnEdit = Arc::new(move || flag.store(true, Ordering::Relaxed));
        let viewport = Viewport { pixels: self.size(), scale: 1.0 };
        let options = ShowOptions { panel_hidden: true, ..options };
        let mut viewer = Viewer::new(self.gpu(), &settings, viewport, options, on_edit.clone())?;
        warn(HELP);

        let (mut cursor, mut losses) = (None, 0);
        while !viewer.has_quit() {
            let edit = is_edited.swap(false, Ordering::Relaxed).then_some(Event::Edited);
            let turn = self.take_turn(&mut viewer, edit, &mut cursor).inspect(|()| losses = 0);
            recovering(turn, &mut losses, || {
                self.scanout.wait()?;
                self.chain = SwapChain::new(&self.scanout)?;
                viewer = Viewer::new(
                    self.gpu(),
                    viewer.settings(),
                    viewport,
                    viewer.options().clone(),
                    on_edit.clone(),
                )?;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Waits for events and handles them, and draws if that is due. `cursor` is where the screen shows that.
    fn take_turn(
        &mut self,
        viewer: &mut Viewer,
        edit: Option<Event>,
        cursor: &mut Option<[f32; 2]>,
    ) -> Result<()> {
        let was_in_front = self.is_in_front;
        let due = viewer.due().filter(|_| was_in_front);
        let events = self
            .events(due.map_or(LONGEST_WAIT, |due| due.saturating_duration_since(Instant::now())));
        edit.into_iter().chain(events).try_for_each(|event| viewer.handle(event))?;

        let mouse = &self.devices.cursor;
        let wanted =
            mouse.moved_at.filter(|moved| moved.elapsed() < CURSOR_STAYS).map(|_| mouse.position);
        let is_due = viewer.due().is_some_and(|due| due <= Instant::now());
        if self.is_in_front && !viewer.has_quit() && (is_due || !was_in_front || wanted != *cursor)
        {
            *cursor = wanted;
            viewer.redraw(card::refresh_rate(&self.scanout.mode), || {
                wanted.inspect(|&position| self.chain.draw_cursor(position));
                self.chain.swap(&mut self.scanout)
            })?;
        }
        Ok(())
    }

    /// What the user does within `wait`. A switch of console is dealt with here.
    fn events(&mut self, wait: Duration) -> Vec<Event> {
        let sources = self.keys.iter().map(TerminalKeys::descriptor);
        let sources = sources.chain(self.devices.descriptors());
        let mut sources: Vec<_> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        // However it ends, there is nothing to do but look.
        poll(&mut sources, wait.min(LONGEST_WAIT).try_into().ok().as_ref()).ok();

        let mut events = Vec::new();
        if !self.console.is_in_front() {
            self.devices.close();
            if std::mem::take(&mut self.is_in_front) {
                self.scanout.give_back();
                // The keys that asked for the switch come up where we cannot see them.
                events.extend(MODIFIERS.map(|(code, _)| Event::Held { code, is_down: false }));
            }
            self.console.allow_switch();
        } else if !self.is_in_front {
            self.is_in_front = self.scanout.take_again().is_ok();
        }

        let typed = self.keys.as_ref().and_then(TerminalKeys::read);
        self.keys.take_if(|_| typed.is_none());
        for input in if self.is_in_front { self.devices.read() } else { Vec::new() } {
            match input {
                Input::Event(event) => events.push(event),
                Input::Interrupt => interrupt(),
                Input::SwitchConsole(number) => self.console.switch_to(number),
            }
        }
        events.extend(typed.into_iter().flatten().map(Event::Key));
        events
    }
}

impl device::Screen for Kms {
    fn show_frame(&mut self, frame: &retro_gles::gl::Target) -> Result<()> {
        if self.events(Duration::ZERO).contains(&Event::Key(Key::Escape)) {
            interrupt();
        }
        // Behind another console the frames go on, unseen.
        if self.is_in_front {
            self.chain.draw(frame.texture());
            self.chain.swap(&mut self.scanout)?;
        }
        Ok(())
    }

    fn missed_flips(&self) -> u32 {
        self.scanout.missed_flips
    }
}

/// Does what Ctrl-C does in a terminal.
fn interrupt() {
    unsafe { libc::raise(libc::SIGINT) };
}
