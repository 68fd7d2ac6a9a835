//! What a screen goes through by itself: a folder of shaders, a playlist file, or the demos' scenes.
//!
//! The list is read again at every change of scene. The tour runs in a child process, which
//! [`guard`] starts again if a shader brings it down.

mod entries;
pub mod guard;

use std::cell::RefCell;
use std::collections::BTreeMap;

use retro_gles::host::terminal::warn;
use retro_gles::playback::{Playlist, Stop};
use retro_gles::{Error, Request, Result};

use self::entries::Version;
pub use self::entries::{Entry, List};
use self::guard::Journal;
use crate::fittings::HOST;

pub struct Tour {
    list: List,
    /// What the command line asks of every entry.
    request: Request,
    state: RefCell<State>,
}

struct State {
    /// As they were last read.
    entries: Vec<Entry>,
    /// Where the present stop is among them.
    at: usize,
    /// The entries that cannot be drawn, each with the files that it had then. It gets another try
    /// when one of those changes.
    broken: BTreeMap<String, Version>,
    /// Why the list could not be read, once that has been said.
    trouble: Option<Error>,
    journal: Journal,
}

impl Tour {
    /// Fails if the list cannot be read, or if a `--set` is for none of its entries.
    pub fn new(list: List, request: &Request) -> Result<Self> {
        let (entries, journal) = (list.read()?, Journal::of_this_process());
        let has = |entry: &Entry, name: &str| {
            let scene = (HOST.find)(&entry.over(request), &HOST.read);
            scene.is_ok_and(|scene| scene.parameter_index(name).is_ok())
        };
        // After a crash it has been seen to already, and the only shader with that name may be gone.
        let mut names = request.set.keys().filter(|_| journal.is_first_run());
        if let Some(name) = names.find(|name| !entries.iter().any(|entry| has(entry, name))) {
            return Err(Error::about(
                list.name(),
                format!("nothing in it has a parameter '{name}'"),
            ));
        }
        let at = journal.last().and_then(|name| entries.iter().position(|it| it.name == name));
        let at = at.or_else(|| list.start_in(&entries)).unwrap_or(0);
        let state = State { entries, at, broken: journal.culprits(), trouble: None, journal };
        Ok(Self { list, request: request.clone(), state: state.into() })
    }

    /// The first stop that can be read.
    pub fn first(&self) -> Result<Stop> {
        let mut first = None;
        self.advance(0, &mut |stop| {
            first = Some(stop.clone());
            Ok(())
        })?;
        Ok(first.expect("a stop was taken"))
    }

    /// Offers `go` every stop once. Fails if it takes none.
    pub fn each(&self, mut go: impl FnMut(&Stop) -> Result<()>) -> Result<()> {
        let (entries, is_whole) = {
            let state = self.state.borrow();
            // After a crash, those before the culprit have had their turn.
            (state.entries[state.at..].to_vec(), state.at == 0)
        };
        let taken = entries.iter().filter(|entry| self.offer(entry, &mut go) == Ok(true));
        if taken.count() > 0 || !is_whole { Ok(()) } else { Err(self.nothing_to_show()) }
    }

    fn nothing_to_show(&self) -> Error {
        Error::about(self.list.name(), "it holds no shader that can be shown")
    }

    /// Returns whether `go` took it. One that fails is named once.
    fn offer(&self, entry: &Entry, go: &mut dyn FnMut(&Stop) -> Result<()>) -> Result<bool> {
        let version = entry.version();
        if self.state.borrow().broken.get(&entry.name) == Some(&version) {
            return Ok(false);
        }
        self.state.borrow().journal.begin(&entry.name, &version);
        match self.stop_for(entry).and_then(|stop| go(&stop)) {
            Ok(()) => Ok(true),
            Err(error @ Error::ContextLost) => Err(error),
            Err(error) => {
                warn(format_args!("skipping {}: {error}", entry.name));
                self.state.borrow().journal.note_broken(&entry.name, &version);
                self.state.borrow_mut().broken.insert(entry.name.clone(), version);
                Ok(false)
            }
        }
    }

    fn stop_for(&self, entry: &Entry) -> Result<Stop> {
        let mut request = entry.over(&self.request);
        let scene = (HOST.find)(&request, &HOST.read)?;
        // The command line's parameters are for those entries that have them.
        request.set.retain(|name, _| {
            entry.request.set.contains_key(name) || scene.parameter_index(name).is_ok()
        });
        let settings = HOST.check_for(&request, &scene)?;
        Ok(Stop { settings, seconds: entry.seconds, render_scale: entry.render_scale })
    }

    /// Takes up any change to the list. Returns whether the present stop is still in it.
    fn read_again(&self) -> bool {
        let State { entries, at, broken, trouble, .. } = &mut *self.state.borrow_mut();
        let read = match self.list.read() {
            Ok(read) => read,
            Err(error) => {
                if trouble.as_ref() != Some(&error) {
                    warn(format_args!(
                        "going on with the list as it was: {}",
                        trouble.insert(error)
                    ));
                }
                return true;
            }
        };
        // If the present one has gone, its place is taken by the first after it that is still there.
        let place = |entry: &Entry| read.iter().position(|it| it.name == entry.name);
        let is_still_there = place(&entries[*at]).is_some();
        *at = entries[*at..].iter().find_map(place).unwrap_or(0);
        broken.retain(|name, _| read.iter().any(|it| it.name == *name));
        (*entries, *trouble) = (read, None);
        is_still_there
    }
}

impl Playlist for Tour {
    fn advance(&self, by: isize, go: &mut dyn FnMut(&Stop) -> Result<()>) -> Result<()> {
        let is_still_there = self.read_again();
        let (entries, at) = {
            let state = self.state.borrow();
            (state.entries.clone(), state.at)
        };
        let mut order = Vec::from_iter((at..entries.len()).chain(0..at));
        if by != 0 && is_still_there {
            order.remove(0);
        }
        if by < 0 {
            order.reverse();
        }
        for index in order {
            if self.offer(&entries[index], go)? {
                self.state.borrow_mut().at = index;
                return Ok(());
            }
        }
        // What is on the screen stays there, and must answer for what goes wrong next.
        self.state.borrow().journal.begin(&entries[at].name, &entries[at].version());
        if by == 0 { Err(self.nothing_to_show()) } else { Ok(()) }
    }
}
