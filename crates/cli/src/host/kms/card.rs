//! Finding a screen among the DRM devices. The GPU may be another device: GBM finds that by itself.

use std::fs::File;
use std::io::ErrorKind;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use crate::host::video_mode::{Choice, Connector, VideoMode};
use drm::control::{self, Device, Mode, ModeFlags, ModeTypeFlags, connector};
use retro_gles::{Error, Result, Size};

pub struct Card(File);

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Card {}
impl control::Device for Card {}

/// A connector, as the kernel and as the user know it.
pub struct Socket {
    pub card: Arc<Card>,
    pub info: connector::Info,
    /// In the order of `described.modes`.
    modes: Vec<Mode>,
    pub described: Connector,
}

/// The connectors of every card that has any. Fails if there are none since a card may not be opened.
pub fn sockets() -> Result<Vec<Socket>> {
    let entries = std::fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| name.starts_with("card"));
    names.sort();
    let (mut sockets, mut locked) = (Vec::new(), None);
    for name in names {
        match File::options().read(true).write(true).open(format!("/dev/dri/{name}")) {
            Ok(file) => sockets.extend(sockets_of(Arc::new(Card(file)), &name)),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => locked = Some(name),
            Err(_) => {}
        }
    }
    match locked {
        Some(name) if sockets.is_empty() => Err(Error::Driver(format!(
            "/dev/dri/{name} cannot be opened: join the video group (sudo usermod -aG video $USER) and log in again"
        ))),
        _ => Ok(sockets),
    }
}

/// A card that only draws, such as the GPU of a Pi 4, has none.
fn sockets_of(card: Arc<Card>, card_name: &str) -> Vec<Socket> {
    let handles = card.resource_handles().map(|all| all.connectors).unwrap_or_default();
    let socket = |info: connector::Info| {
        let is_connected = info.state() != connector::State::Disconnected;
        let mut modes = if is_connected { info.modes().to_vec() } else { Vec::new() };
        modes.sort_by_key(|mode| {
            (
                !mode.mode_type().contains(ModeTypeFlags::PREFERRED),
                mode.flags().contains(ModeFlags::INTERLACE),
            )
        });
        let described = Connector {
            card: card_name.into(),
            name: format!("{}-{}", info.interface().as_str(), info.interface_id()),
            modes: modes
                .iter()
                .map(|mode| VideoMode {
                    size: size_of(mode),
                    refresh_rate: Some(refresh_rate(mode)),
                })
                .collect(),
        };
        Socket { card: card.clone(), info, modes, described }
    };
    handles
        .into_iter()
        .filter_map(|handle| card.get_connector(handle, true).ok())
        .map(socket)
        .collect()
}

/// The socket and the mode that `choice` means.
pub fn choose(choice: &Choice) -> Result<(Socket, Mode)> {
    let mut sockets = sockets()?;
    if sockets.is_empty() {
        let why = "no device in /dev/dri can drive one. On a Raspberry Pi, config.txt needs dtoverlay=vc4-kms-v3d";
        return Err(Error::Driver(format!("there is no screen: {why}")));
    }
    let described: Vec<_> = sockets.iter().map(|socket| socket.described.clone()).collect();
    let has_screen = described.iter().any(|connector| !connector.modes.is_empty());
    let (socket, mode) =
        choice.among(&described).map_err(if has_screen { Error::Input } else { Error::Driver })?;
    let socket = sockets.swap_remove(socket);
    let mode = socket.modes[mode];
    Ok((socket, mode))
}

pub fn size_of(mode: &Mode) -> Size {
    Size::new(mode.size().0.into(), mode.size().1.into())
}

/// Worked out from the timings, since the mode's own figure is rounded to a whole number.
pub fn refresh_rate(mode: &Mode) -> f64 {
    let fields = if mode.flags().contains(ModeFlags::INTERLACE) { 2.0 } else { 1.0 };
    fields * 1e3 * f64::from(mode.clock())
        / (f64::from(mode.hsync().2) * f64::from(mode.vsync().2)).max(1.0)
}
