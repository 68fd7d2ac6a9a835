//! Shows demos on a Linux screen that has no desktop, through DRM's mode setting, GBM and EGL.

mod allocator;
mod card;
mod console;
mod decoder;
mod devices;
mod gbm;
mod output;
mod scanout;
mod swap_chain;
mod terminal_keys;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use retro_gles::host::terminal::warn;
use retro_gles::host::{Event, HELP, OnEdit, ShowOptions, Viewer};
use retro_gles::playback::Viewport;
use retro_gles::playback::keys::Key;
use retro_gles::{Error, Gpu, Result, Settings, Size};
use retro_gles_device as device;
use rustix::event::{PollFd, PollFlags, poll};

use self::console::Console;
use self::decoder::{Cursor, Input, MODIFIERS};
use self::devices::Devices;
use self::output::{Absence, Output};
use self::terminal_keys::TerminalKeys;
use super::video_mode::{Choice, Connector};

/// An edit or a switch of console is noticed within this time.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// A screen that comes or goes is noticed within this time.
const LOOK_FOR_SCREENS: Duration = Duration::from_secs(1);
/// A context that is lost this often, with no frame between, will not come back.
const MOST_LOSSES: u32 = 3;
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
    /// None only while it waits for a screen.
    output: Option<Output>,
    choice: Choice,
    /// Whether it waits for a screen, and follows it as it comes and goes.
    follows: bool,
    devices: Devices,
    console: Console,
    keys: Option<TerminalKeys>,
    missed_flips: u32,
}

/// Why a scene has stopped playing on an output.
enum End {
    Quit,
    ScreensChanged,
}

impl Kms {
    /// Makes a context on the screen. Nothing shows there until the first frame.
    pub fn open(choice: &Choice) -> Result<Self> {
        let output =
            Output::open(choice).map_err(|(Absence::ForNow(it) | Absence::ForGood(it))| it)?;
        Ok(Self { output: Some(output), ..Self::waiting(choice)?.following(false) })
    }

    /// One that looks for its screen only once it is to show something.
    pub(crate) fn waiting(choice: &Choice) -> Result<Self> {
        let keys = TerminalKeys::open();
        let devices = Devices::new(!(is_on_console() && keys.is_some()));
        let (choice, console) = (choice.clone(), Console::open());
        Ok(Self { output: None, choice, follows: true, devices, console, keys, missed_flips: 0 })
    }

    /// With `follows`, it outlasts its screen being pulled out, and takes up the next one.
    pub(crate) fn following(self, follows: bool) -> Self {
        Self { follows, ..self }
    }

    fn output(&self) -> &Output {
        self.output.as_ref().expect("it is not waiting for a screen")
    }

    /// The GPU that draws for this screen.
    pub fn gpu(&self) -> &Gpu {
        &self.output().chain.gpu
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        self.output().chain.size
    }

    /// Runs the scene until Esc. A user's shader is read again whenever it is saved.
    pub fn show(mut self, mut settings: Settings, options: ShowOptions) -> Result<()> {
        let (options, mut losses) = (ShowOptions { panel_hidden: true, ..options }, 0);
        warn(HELP);
        while self.output.is_some() || self.wait_for_screen()? {
            let ended = self.play(&mut settings, &options, &mut losses);
            let output = self.output.take().expect("it was playing on one");
            let next = match ended {
                Ok(End::Quit) => break,
                Ok(End::ScreensChanged) => continue,
                // A driver may refuse a frame for a screen that has just been pulled out.
                Err(_) if self.follows && output.has_changed() => continue,
                Err(Error::OutOfMemory) => output.shrunk(),
                Err(Error::ContextLost) if losses < MOST_LOSSES => {
                    warn("the GL context was lost: rebuilding the scene");
                    losses += 1;
                    drop(output);
                    Output::open(&self.choice)
                }
                Err(error) => return Err(error),
            };
            self.output = match next {
                Err(Absence::ForNow(_)) if self.follows => None,
                next => Some(next.map_err(|(Absence::ForNow(it) | Absence::ForGood(it))| it)?),
            };
        }
        Ok(())
    }

    /// Returns false if the user quits first.
    fn wait_for_screen(&mut self) -> Result<bool> {
        let mut said = None;
        loop {
            match self.console.is_in_front().then(|| Output::open(&self.choice)) {
                Some(Ok(output)) => return Ok(self.output.replace(output).is_none()),
                Some(Err(Absence::ForGood(error))) => return Err(error),
                Some(Err(Absence::ForNow(why))) if said.as_ref() != Some(&why) => {
                    warn(format_args!("waiting, since {}", said.insert(why)))
                }
                _ => {}
            }
            let began = Instant::now();
            while began.elapsed() < LOOK_FOR_SCREENS {
                if self.events(LONGEST_WAIT).contains(&Event::Key(Key::Escape)) {
                    return Ok(false);
                }
            }
        }
    }

    /// Plays on the present output. `settings` keep up with the user, for the next one.
    fn play(
        &mut self,
        settings: &mut Settings,
        options: &ShowOptions,
        losses: &mut u32,
    ) -> Result<End> {
        let is_edited = Arc::new(AtomicBool::new(false));
        let flag = is_edited.clone();
        let on_edit: OnEdit = Arc::new(move || flag.store(true, Ordering::Relaxed));
        let rotation = options.rotation.unwrap_or(self.output().socket.rotation);
        self.devices.cursor = Cursor::new(self.size(), rotation);
        let options = ShowOptions { rotation: Some(rotation), ..options.clone() };
        let viewport = Viewport { pixels: self.size(), scale: 1.0 };
        let mut viewer = Viewer::new(self.gpu(), settings, viewport, options, on_edit)?;

        let (mut cursor, mut looked_at) = (None, Instant::now());
        let ended = loop {
            let edit = is_edited.swap(false, Ordering::Relaxed).then_some(Event::Edited);
            match self.take_turn(&mut viewer, edit, &mut cursor) {
                Err(error) => break Err(error),
                Ok(()) if viewer.has_quit() => break Ok(End::Quit),
                Ok(()) => *losses = 0,
            }
            if self.follows && looked_at.elapsed() > LOOK_FOR_SCREENS {
                looked_at = Instant::now();
                if self.output().has_changed() {
                    break Ok(End::ScreensChanged);
                }
            }
        };
        *settings = viewer.settings().clone();
        ended
    }

    /// Waits for events and handles them, and draws if that is due. `cursor` is where the screen shows that.
    fn take_turn(
        &mut self,
        viewer: &mut Viewer,
        edit: Option<Event>,
        cursor: &mut Option<[f32; 2]>,
    ) -> Result<()> {
        let was_held = self.output().is_held();
        let due = viewer.due().filter(|_| was_held);
        let events = self
            .events(due.map_or(LONGEST_WAIT, |due| due.saturating_duration_since(Instant::now())));
        edit.into_iter().chain(events).try_for_each(|event| viewer.handle(event))?;

        let mouse = &self.devices.cursor;
        let wanted =
            mouse.moved_at.filter(|moved| moved.elapsed() < CURSOR_STAYS).map(|_| mouse.position);
        let is_due = viewer.due().is_some_and(|due| due <= Instant::now());
        if let Some(output) = self.output.as_mut().filter(|output| output.is_held())
            && !viewer.has_quit()
            && (is_due || !was_held || wanted != *cursor)
        {
            *cursor = wanted;
            viewer.redraw(output.refresh_rate(), || {
                wanted.inspect(|&position| output.chain.draw_cursor(position));
                output.swap().map(drop)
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
            if let Some(output) = self.output.as_mut().filter(|output| output.is_held()) {
                output.give_back();
                // The keys that asked for the switch come up where we cannot see them.
                events.extend(MODIFIERS.map(|(code, _)| Event::Held { code, is_down: false }));
            }
            self.console.allow_switch();
        } else if let Some(output) = self.output.as_mut().filter(|output| !output.is_held()) {
            output.take_again();
        }

        let typed = self.keys.as_ref().and_then(TerminalKeys::read);
        self.keys.take_if(|_| typed.is_none());
        // While there is no screen of ours, the keyboard is left to whatever else is showing.
        let has_screen = self.output.as_ref().is_some_and(Output::is_held);
        if !has_screen {
            self.devices.close();
        }
        for input in if has_screen { self.devices.read() } else { Vec::new() } {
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
        if let Some(output) = self.output.as_mut().filter(|output| output.is_held()) {
            output.chain.draw(frame.texture());
            self.missed_flips += output.swap()?;
        }
        Ok(())
    }

    fn missed_flips(&self) -> u32 {
        self.missed_flips
    }
}

/// Does what Ctrl-C does in a terminal.
fn interrupt() {
    unsafe { libc::raise(libc::SIGINT) };
}
