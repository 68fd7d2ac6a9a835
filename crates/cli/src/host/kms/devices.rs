//! The keyboards, mice and touch screens in `/dev/input`. They are open only while our console is in
//! front, so what is typed on another is never read.

use std::collections::BTreeMap;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use evdev::{AbsoluteAxisCode as Axis, Device, KeyCode, PropType};
use retro_gles::Size;
use retro_gles::host::Rotation;
use retro_gles::host::terminal::warn;

use super::decoder::{Cursor, Decoder, Input, Surface};

/// How often to look for a device that has been plugged in.
const SCAN_INTERVAL: Duration = Duration::from_secs(2);

pub struct Devices {
    /// None for a device that is of no use. One that would not open is left out, and so tried again.
    open: BTreeMap<PathBuf, Option<(Device, Decoder)>>,
    /// False where the console passes the keys on already, in the user's own layout.
    wants_keys: bool,
    scanned_at: Option<Instant>,
    has_warned: bool,
    pub cursor: Cursor,
}

impl Devices {
    pub fn new(wants_keys: bool) -> Self {
        Self {
            open: BTreeMap::new(),
            wants_keys,
            scanned_at: None,
            has_warned: false,
            cursor: Cursor::new(Size::new(1, 1), Rotation::None),
        }
    }

    pub fn close(&mut self) {
        self.open.clear();
        self.scanned_at = None;
    }

    pub fn descriptors(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.open.values().flatten().map(|(device, _)| device.as_fd())
    }

    /// What has happened since the last call. It opens the devices if they are closed.
    pub fn read(&mut self) -> Vec<Input> {
        if self.scanned_at.is_none_or(|then| then.elapsed() > SCAN_INTERVAL) {
            self.scan();
        }
        let mut inputs = Vec::new();
        self.open.retain(|_, entry| {
            let Some((device, decoder)) = entry else { return true };
            // Or the keys would also be typed into whatever runs on the console under the picture.
            // A key that is down must come up first, or the console would repeat it for ever.
            let is_idle = |device: &Device| {
                device.get_key_state().is_ok_and(|down| down.iter().next().is_none())
            };
            if decoder.reads_keys && !device.is_grabbed() && is_idle(device) {
                device.grab().ok();
            }
            match device.fetch_events() {
                Ok(events) => {
                    inputs.extend(events.flat_map(|event| decoder.decode(event, &mut self.cursor)))
                }
                Err(error) => return error.kind() == std::io::ErrorKind::WouldBlock,
            }
            true
        });
        inputs
    }

    fn scan(&mut self) {
        self.scanned_at = Some(Instant::now());
        self.open.retain(|path, entry| entry.is_some() || path.exists());
        let paths = std::fs::read_dir("/dev/input")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths.filter(|path| path.to_string_lossy().contains("event")) {
            if self.open.contains_key(&path) {
                continue;
            }
            match Device::open(&path) {
                Ok(device) => {
                    let decoder =
                        self.decoder_for(&device).filter(|_| device.set_nonblocking(true).is_ok());
                    self.open.insert(path, decoder.map(|decoder| (device, decoder)));
                }
                Err(error)
                    if error.kind() == std::io::ErrorKind::PermissionDenied && !self.has_warned =>
                {
                    self.has_warned = true;
                    warn(
                        "a mouse, a touch screen or, from elsewhere, a keyboard needs the input group: sudo usermod -aG input $USER",
                    );
                }
                Err(_) => {}
            }
        }
    }

    fn decoder_for(&self, device: &Device) -> Option<Decoder> {
        let has_key = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
        let range = |wanted: Axis| {
            let (_, axis) = device.get_absinfo().ok()?.find(|(code, _)| *code == wanted)?;
            Some([axis.minimum(), axis.maximum()])
        };
        let ranges = |x, y| Some([range(x)?, range(y)?]);
        let is_pad =
            has_key(KeyCode::BTN_TOOL_FINGER) && !device.properties().contains(PropType::DIRECT);
        let points = has_key(KeyCode::BTN_LEFT) || has_key(KeyCode::BTN_TOUCH);
        let surface = match (
            ranges(Axis::ABS_MT_POSITION_X, Axis::ABS_MT_POSITION_Y),
            ranges(Axis::ABS_X, Axis::ABS_Y),
        ) {
            (_, Some(ranges)) if is_pad => Surface::Pad(ranges),
            (Some(ranges), _) if range(Axis::ABS_MT_SLOT).is_some() => Surface::MultiTouch(ranges),
            (_, Some(ranges)) if points => Surface::Absolute(ranges),
            _ => Surface::None,
        };
        let is_keyboard = has_key(KeyCode::KEY_ESC);
        (is_keyboard || points || surface != Surface::None)
            .then(|| Decoder::new(surface, is_keyboard && self.wants_keys))
    }
}
