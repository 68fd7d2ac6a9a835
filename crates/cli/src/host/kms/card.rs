//! Finding a screen among the DRM devices. The GPU may be another device: GBM finds that by itself.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use drm::control::{self, Device, Mode, ModeFlags, ModeTypeFlags, ResourceHandle, connector, crtc};
use retro_gles::host::Rotation;
use retro_gles::{Error, Result, Size};

use crate::host::video_mode::{Connector, VideoMode};

/// An open DRM device. Whoever opens one that has no master becomes its master, until it is closed.
pub struct Card(File);

impl Card {
    pub fn open(path: &Path) -> io::Result<Self> {
        File::options().read(true).write(true).open(path).map(Self)
    }

    /// The CRTC that drives `connector` now.
    pub fn crtc_of(&self, connector: &connector::Info) -> Option<crtc::Handle> {
        self.get_encoder(connector.current_encoder()?).ok()?.crtc()
    }

    /// The word that one of an object's properties is set to.
    pub fn property(&self, object: impl ResourceHandle, name: &str) -> Option<String> {
        self.get_properties(object).ok()?.iter().find_map(|(&handle, &value)| {
            let info =
                self.get_property(handle).ok().filter(|it| it.name().to_str() == Ok(name))?;
            Some(info.value_type().convert_value(value).as_enum()?.name().to_string_lossy().into())
        })
    }

    /// What the kernel last heard of each connector. This asks no screen, and so costs nothing.
    pub fn states(&self) -> Vec<Option<connector::State>> {
        let handles = self.resource_handles().map_or_default(|all| all.connectors);
        handles.iter().map(|&it| self.get_connector(it, false).ok().map(|it| it.state())).collect()
    }
}

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Card {}
impl control::Device for Card {}

/// A connector, as the kernel and as the user know it.
pub struct Socket {
    /// The card's file.
    pub path: PathBuf,
    pub handle: connector::Handle,
    /// In the order of `described.modes`.
    pub modes: Vec<Mode>,
    /// What makes a picture upright on the panel as it is mounted.
    pub rotation: Rotation,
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
        let path = Path::new("/dev/dri").join(&name);
        match Card::open(&path) {
            Ok(card) => sockets.extend(sockets_of(&card, &path, &name)),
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
fn sockets_of(card: &Card, path: &Path, card_name: &str) -> Vec<Socket> {
    let handles = card.resource_handles().map(|all| all.connectors).unwrap_or_default();
    let socket = |info: connector::Info| {
        let may_have_screen = info.state() != connector::State::Disconnected;
        let mut modes = if may_have_screen { info.modes().to_vec() } else { Vec::new() };
        let present = card.crtc_of(&info).and_then(|crtc| card.get_crtc(crtc).ok()?.mode());
        let timing = |mode: &Mode| (mode.size(), mode.clock(), mode.hsync(), mode.vsync());
        // The console's mode comes first, and then one that the kernel's `video=` asks for. A small
        // GPU cannot fill the mode that a large television prefers.
        modes.sort_by_key(|mode| {
            (
                present.is_none_or(|present| timing(&present) != timing(mode)),
                !mode.mode_type().contains(ModeTypeFlags::USERDEF),
                !mode.mode_type().contains(ModeTypeFlags::PREFERRED),
                mode.flags().contains(ModeFlags::INTERLACE),
            )
        });
        let rotation = match card.property(info.handle(), "panel orientation").as_deref() {
            Some("Right Side Up") => Rotation::Quarter,
            Some("Upside Down") => Rotation::Half,
            Some("Left Side Up") => Rotation::ThreeQuarters,
            _ => Rotation::None,
        };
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
            is_connected: info.state() == connector::State::Connected,
            is_in_use: present.is_some(),
        };
        Socket { path: path.into(), handle: info.handle(), modes, rotation, described }
    };
    handles
        .into_iter()
        .filter_map(|handle| card.get_connector(handle, true).ok())
        .map(socket)
        .collect()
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
