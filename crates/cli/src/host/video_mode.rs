//! Which screen to use where there is no desktop, and in which mode.

use std::fmt;
use std::str::FromStr;

use retro_gles::Size;
use serde::Serialize;

/// A size and a refresh rate, written `1280x720@60`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct VideoMode {
    /// In pixels.
    pub size: Size,
    /// In hertz. In a choice, None takes any.
    pub refresh_rate: Option<f64>,
}

/// What the user has asked for. Whatever is None takes its default.
#[derive(Clone, Default, PartialEq)]
pub struct Choice {
    /// As in `HDMI-A-1`, or `card1-HDMI-A-1`.
    pub connector: Option<String>,
    /// One of that connector's.
    pub mode: Option<VideoMode>,
}

/// A socket for a screen.
#[derive(Clone, Debug, Serialize)]
pub struct Connector {
    /// The device that it belongs to, as in `card1`.
    pub card: String,
    /// As in `HDMI-A-1`.
    pub name: String,
    /// Those of the screen that is plugged in, with the default first. Empty if there is none.
    pub modes: Vec<VideoMode>,
    /// Whether the kernel knows of a screen there. A composite jack offers modes without knowing.
    #[serde(skip)]
    pub is_connected: bool,
    /// Whether it has a picture now.
    #[serde(skip)]
    pub is_in_use: bool,
}

/// Why a choice cannot be met. Each says what there is instead.
#[derive(Debug, PartialEq)]
pub enum Miss {
    /// One may yet be plugged in.
    NoScreen(String),
    /// The screen does not offer it.
    NoMode(String),
}

impl Choice {
    /// The indices of the connector and of the mode that it means.
    pub fn among(&self, connectors: &[Connector]) -> Result<(usize, usize), Miss> {
        let is_named = |connector: &Connector| {
            let names = [connector.name.clone(), format!("{}-{}", connector.card, connector.name)];
            self.connector
                .as_ref()
                .is_none_or(|wanted| names.iter().any(|name| name.eq_ignore_ascii_case(wanted)))
        };
        let listed =
            || connectors.iter().map(|connector| format!("\n  {connector}")).collect::<String>();
        let usable =
            connectors.iter().enumerate().filter(|(_, it)| is_named(it) && !it.modes.is_empty());
        let Some((index, _)) = usable.min_by_key(|(_, it)| (!it.is_connected, !it.is_in_use))
        else {
            let place =
                self.connector.as_ref().map_or(String::new(), |name| format!(" to '{name}'"));
            return Err(Miss::NoScreen(format!(
                "no screen is connected{place}; the connectors are:{}",
                listed()
            )));
        };
        let Some(wanted) = self.mode else { return Ok((index, 0)) };
        let miss = |mode: &VideoMode| {
            mode.refresh_rate.zip(wanted.refresh_rate).map_or(0.0, |(a, b)| (a - b).abs())
        };
        let modes = connectors[index].modes.iter().enumerate();
        let fitting = modes.filter(|(_, mode)| mode.size == wanted.size && miss(mode) < 0.5);
        let nearest = fitting.min_by(|(_, one), (_, other)| miss(one).total_cmp(&miss(other)));
        nearest.map(|(mode, _)| (index, mode)).ok_or_else(|| {
            Miss::NoMode(format!("there is no mode {wanted} on {}", connectors[index]))
        })
    }
}

impl FromStr for VideoMode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (size, rate) =
            text.split_once('@').map_or((text, None), |(size, rate)| (size, Some(rate)));
        let refresh_rate =
            rate.map(str::parse).transpose().map_err(|_| "write WxH, or WxH@HERTZ")?;
        Ok(Self { size: size.parse()?, refresh_rate })
    }
}

impl fmt::Display for VideoMode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.size)?;
        self.refresh_rate.map_or(Ok(()), |rate| write!(f, "@{}", (100.0 * rate).round() / 100.0))
    }
}

impl fmt::Display for Connector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let modes =
            self.modes.iter().map(VideoMode::to_string).reduce(|all, next| all + " " + &next);
        write!(
            f,
            "{} ({}): {}",
            self.name,
            self.card,
            modes.as_deref().unwrap_or("nothing is connected")
        )
    }
}

#[test]
fn the_connected_screen_is_found_on_any_card_in_the_nearest_mode() {
    let connector = |card: &str, name: &str, modes: &[&str]| Connector {
        card: card.into(),
        name: name.into(),
        modes: modes.iter().map(|mode| mode.parse().unwrap()).collect(),
        is_connected: !modes.is_empty(),
        is_in_use: false,
    };
    let connectors = [
        connector("card1", "HDMI-A-1", &[]),
        connector(
            "card1",
            "HDMI-A-2",
            &["1920x1080@60", "1280x720@60", "1280x720@59.94", "1280x720@50"],
        ),
        connector("card2", "DSI-1", &["800x480@60.05"]),
    ];
    let choose = |connector: Option<&str>, mode: Option<&str>| {
        Choice { connector: connector.map(String::from), mode: mode.map(|it| it.parse().unwrap()) }
            .among(&connectors)
    };
    assert_eq!(choose(None, None), Ok((1, 0)));
    assert_eq!(choose(None, Some("1280x720")), Ok((1, 1)));
    assert_eq!(choose(None, Some("1280x720@59.94")), Ok((1, 2)));
    assert_eq!(choose(Some("card2-dsi-1"), Some("800x480@60")), Ok((2, 0)));
    let (absent, unlisted) = (choose(Some("HDMI-A-1"), None), choose(None, Some("1280x720@30")));
    assert!(
        matches!(absent, Err(Miss::NoScreen(it)) if it.contains("DSI-1 (card2): 800x480@60.05"))
    );
    assert!(matches!(unlisted, Err(Miss::NoMode(it)) if it.contains("1280x720@50")));

    let plain = |name| connector("card0", name, &["720x576"]);
    let jack = Connector { is_connected: false, is_in_use: true, ..plain("Composite-1") };
    let lit = Connector { is_in_use: true, ..plain("HDMI-A-2") };
    let among = |connectors: &[Connector]| Choice::default().among(connectors).unwrap().0;
    assert_eq!(among(&[jack.clone(), plain("HDMI-A-1")]), 1);
    assert_eq!(among(&[jack.clone(), plain("HDMI-A-1"), lit]), 2);
    assert_eq!(among(&[connectors[0].clone(), jack]), 1);
}
