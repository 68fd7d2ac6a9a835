//! Showing scenes on a screen: the options, and the choice of a host.

use clap::Args;
use strum::{EnumString, VariantNames};

use super::options::named;
use crate::host::terminal::warn;
use crate::host::window::Desktop;
use crate::host::{ShowOptions, files};
use crate::playback::{self, RenderScale};
use crate::{Error, Result, Settings};

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "On a screen")]
pub struct Showing {
    /// Where to show it. auto is a window if there is a display, else a saved picture
    #[arg(long, value_parser = named::<Display>())]
    display: Option<Display>,
    /// Fill the monitor, with the panel hidden until Tab
    #[arg(long)]
    fullscreen: bool,
    /// Go on to the next scene, or the next shader of a folder, after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = playback::Options::parse_tour)]
    tour: Option<f64>,
    /// Draw this share of the pixels along each side, and stretch them; auto keeps up with the screen
    #[arg(long, value_name = "F|auto")]
    render_scale: Option<RenderScale>,
}

#[derive(Clone, Copy, Default, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Display {
    #[default]
    Auto,
    Window,
}

/// A screen that has been found.
pub enum Screen {
    Window(Desktop),
}

impl Showing {
    /// None where there is none, and pictures are to be saved instead.
    pub fn connect(&self) -> Result<Option<Screen>> {
        match (Desktop::connect(), self.display.unwrap_or_default()) {
            (Ok(desktop), _) => Ok(Some(Screen::Window(desktop))),
            (Err(why), Display::Window) => Err(Error::Driver(format!("no display ({why})"))),
            (Err(why), Display::Auto) => {
                warn(format_args!("no display ({why}): saving to {}/", files::OUT_FOLDER));
                Ok(None)
            }
        }
    }

    pub fn is_tour(&self) -> bool {
        self.tour.is_some()
    }

    pub fn options(&self) -> ShowOptions {
        let render_scale = self.render_scale.unwrap_or_default();
        ShowOptions {
            playback: playback::Options { tour: self.tour, render_scale, ..Default::default() },
            fullscreen: self.fullscreen,
            panel_hidden: self.fullscreen,
            timeout: None,
        }
    }
}

impl Screen {
    pub fn show(self, settings: Settings, options: ShowOptions) -> Result<()> {
        match self {
            Self::Window(desktop) => desktop.show(settings, options),
        }
    }
}
