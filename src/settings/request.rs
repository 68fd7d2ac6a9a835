//! What a user asked for, before it is checked.

use std::collections::BTreeMap;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glsl::Profile;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantNames;

use crate::Size;
use crate::demos::{Extras, Path, Precision};

/// The options of `retro-gles run`, as data. Whatever is left out takes its default.
// Each is declared here alone. The command line, its help, JSON and a URL all follow from this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct Request {
    /// A demo's name, or else that of a file that the program reads a scene from
    #[arg(skip)]
    pub demo: String,
    /// Which scene of the demo
    #[arg(long, value_name = "NAME")]
    pub scene: Option<String>,
    /// The size in points
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Pixels a point (default: the monitor's in a window, else 1)
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// Simulate N frames and stop; a still is the last of them
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub frames: Option<u32>,
    /// The first frame's time in seconds (default: 1 for origami, else 0)
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// Parameters by name, as `--set` takes them
    #[arg(skip)]
    pub set: BTreeMap<String, String>,
    /// What the original's random calls return, in order
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true)]
    pub random: Option<Vec<f64>>,
    /// Seed the random draws (default: fresh on a screen, else 0)
    #[arg(long, value_name = "N", conflicts_with = "random")]
    pub seed: Option<u64>,
    /// Fast or faithful
    #[arg(skip)]
    pub path: Path,
    /// The precision of fragment floats
    #[arg(long, default_value = "auto", value_parser = named::<Precision>())]
    pub precision: Precision,
    /// Round shaders' results as this GPU would
    #[arg(long, value_name = "PROFILE", value_parser = named::<Profile>())]
    pub emulate: Option<Profile>,
    /// What a program that reads scenes from files needs to know besides
    #[arg(skip)]
    #[serde(flatten)]
    pub extras: Extras,
}

impl Request {
    /// A demo with all of its defaults.
    pub fn new(demo: &str) -> Self {
        Self { demo: demo.into(), ..Self::default() }
    }

    /// With a parameter set.
    pub fn with(mut self, parameter: &str, value: impl ToString) -> Self {
        self.set.insert(parameter.into(), value.to_string());
        self
    }

    /// The command line's options that say the same, as names and values.
    pub fn options(&self) -> Vec<(String, String)> {
        fn text(value: &Value) -> String {
            match value {
                Value::String(text) => text.clone(),
                Value::Array(all) => Vec::from_iter(all.iter().map(text)).join(","),
                // As 2, where JSON has 2.0.
                Value::Number(number) if number.is_f64() => {
                    number.as_f64().unwrap_or_default().to_string()
                }
                other => other.to_string(),
            }
        }
        let defaults = Self::default().fields();
        let changed = self.fields().into_iter().filter(|(name, value)| {
            !["demo", "set"].contains(&&**name)
                && defaults.get(name).unwrap_or(&Value::Null) != value
        });
        let set = self.set.iter().map(|(name, value)| ("set".into(), format!("{name}={value}")));
        changed.map(|(name, value)| (name, text(&value))).chain(set).collect()
    }

    /// Each field by name, in the order of their declaration.
    pub fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("a struct with text keys makes an object"),
        }
    }

    /// The command that runs this request, quoted for a POSIX shell.
    pub fn command(&self) -> String {
        let options =
            self.options().into_iter().flat_map(|(name, value)| [format!("--{name}"), value]);
        let words = ["retro-gles", "run", &self.demo].map(String::from).into_iter().chain(options);
        let quoted = words.map(|word| shell_escape::unix::escape(word.into()));
        quoted.collect::<Vec<_>>().join(" ")
    }
}

/// The options that say what to draw, for a command line.
#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None)]
pub struct SceneOptions {
    /// All but the parameters, as a request with no demo.
    #[command(flatten)]
    pub given: Request,
    /// Set a parameter, which `retro-gles list` shows
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

impl SceneOptions {
    /// What they ask of `demo`.
    pub fn request(&self, demo: &str, path: Path) -> Request {
        let set = self.set.iter().cloned().collect();
        Request { demo: demo.into(), path, set, ..self.given.clone() }
    }
}

/// Parses one of an enum's names, and lists them in the help.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
