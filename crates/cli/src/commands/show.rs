//! Showing scenes on a screen: the options, and the choice of a host.

use std::rc::Rc;
use std::time::Duration;

use crate::host::kms::{self, Kms};
use crate::host::video_mode::{Choice, VideoMode};
use clap::Args;
use retro_gles::host::terminal::warn;
use retro_gles::host::window::Desktop;
use retro_gles::host::{Rotation, ShowOptions};
use retro_gles::playback::{self, RenderScale};
use retro_gles::{Error, Result, Settings};
use strum::{EnumString, VariantNames};

use super::options::{DeviceOption, explain_software, named};
use crate::fittings::Full;

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "On a screen")]
pub struct Showing {
    /// Where to show it. auto is a window if there is a display, kms on a Linux console with a screen, else a saved picture
    #[arg(long, value_parser = named::<Display>())]
    display: Option<Display>,
    #[command(flatten)]
    output: OutputOptions,
    /// Fill the monitor, with the panel hidden until Tab
    #[arg(long)]
    fullscreen: bool,
    /// Go on to the next scene, or the next shader of a folder, after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = playback::Options::parse_tour)]
    tour: Option<f64>,
    /// Play this many times faster than 60 steps a second, from 0.02 to 16
    #[arg(long, value_name = "F", value_parser = playback::Options::parse_speed)]
    speed: Option<f64>,
    /// Draw this share of the pixels along each side, and stretch them; auto keeps up with the screen
    #[arg(long, value_name = "F|auto")]
    render_scale: Option<RenderScale>,
    /// Turn the picture clockwise (default: as the kernel says that a panel is mounted, else 0)
    #[arg(long, value_name = "DEGREES", value_parser = named::<Rotation>())]
    rotate: Option<Rotation>,
    /// Write each scene's title and author on it
    #[arg(long)]
    captions: bool,
}

/// Which screen KMS is to use.
#[derive(Args, Clone, Default, PartialEq)]
struct OutputOptions {
    /// With KMS, the screen on this connector of `device --list` (default: one that is connected)
    #[arg(long, value_name = "NAME")]
    connector: Option<String>,
    /// With KMS, this mode of `device --list` (default: the console's)
    #[arg(long, value_name = "WxH[@HZ]")]
    mode: Option<VideoMode>,
}

impl OutputOptions {
    fn choice(&self) -> Choice {
        Choice { connector: self.connector.clone(), mode: self.mode }
    }
}

/// For a command that draws off screen unless it is asked not to.
#[derive(Args)]
#[command(next_help_heading = "On a screen")]
pub struct BareScreen {
    /// Show the frames on a screen with no desktop, and count the refreshes that they miss
    #[arg(long, value_parser = ["kms"])]
    display: Option<String>,
    #[command(flatten)]
    output: OutputOptions,
}

impl BareScreen {
    pub fn open(&self, device: &DeviceOption) -> Result<Option<Kms>> {
        let is_wanted = self.display.is_some() || self.output != OutputOptions::default();
        if is_wanted && device.device.is_some() {
            return Err(Error::Input(
                "--device cannot choose a screen's GPU: use --connector".into(),
            ));
        }
        let kms = is_wanted.then(|| Kms::open(&self.output.choice())).transpose()?;
        Ok(kms.inspect(|kms| explain_software(&kms.gpu().capabilities().identity)))
    }
}

#[derive(Clone, Copy, Default, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Display {
    #[default]
    Auto,
    Window,
    Kms,
}

/// A screen that has been found.
pub enum Screen {
    Window(Box<Desktop>),
    Kms(Box<Kms>),
}

impl Showing {
    /// None where there is none, and pictures are to be saved instead. With `waits`, a bare
    /// screen that the user has asked for may come later, and go, and come again.
    pub fn connect(&self, waits: bool) -> Result<Option<Screen>> {
        let choice = self.output.choice();
        let bare = || Kms::open(&choice).map(|kms| Some(Screen::Kms(kms.following(waits).into())));
        let (display, names_output) =
            (self.display.unwrap_or_default(), self.output != OutputOptions::default());
        if display == Display::Window && names_output {
            return Err(Error::Input("--connector and --mode are for --display kms".into()));
        }
        if display == Display::Kms || names_output {
            return if waits {
                Ok(Some(Screen::Kms(Kms::waiting(&choice)?.into())))
            } else {
                bare()
            };
        }
        let why = match Desktop::connect() {
            Ok(desktop) => return Ok(Some(Screen::Window(desktop.into()))),
            Err(why) if display == Display::Window => {
                return Err(Error::Driver(format!("no display ({why})")));
            }
            Err(why) => why,
        };
        if kms::is_on_console() {
            match bare() {
                Err(error) => warn(error),
                opened => return opened,
            }
        }
        warn(format_args!("no display ({why}): saving to {}/", retro_gles::host::OUT_FOLDER));
        if cfg!(target_os = "linux") && !kms::is_on_console() {
            warn("to show it on a screen that is plugged into this machine, add --display kms");
        }
        Ok(None)
    }

    pub fn is_tour(&self) -> bool {
        self.tour.is_some()
    }

    pub fn options(&self, timeout: Option<Duration>) -> ShowOptions {
        let render_scale = self.render_scale.unwrap_or_default();
        ShowOptions {
            playback: playback::Options {
                tour: self.tour,
                speed: self.speed,
                render_scale,
                ..Default::default()
            },
            fullscreen: self.fullscreen,
            panel_hidden: self.fullscreen,
            rotation: self.rotate,
            captions: self.captions,
            fittings: Rc::new(Full { timeout }),
        }
    }
}

impl Screen {
    pub fn show(self, settings: Settings, options: ShowOptions) -> Result<()> {
        match self {
            Self::Window(desktop) => desktop.show(settings, options),
            Self::Kms(kms) => kms.show(settings, options),
        }
    }
}
