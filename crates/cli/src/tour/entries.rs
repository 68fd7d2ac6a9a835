//! Reading a tour's list.

use std::path::Path;
use std::time::SystemTime;

use clap::Parser;
use retro_gles::demos::{self, Extras};
use retro_gles::playback::{Options, RenderScale};
use retro_gles::settings::{self, Precision};
use retro_gles::{Error, Request, Result};

use crate::commands::SceneOptions;
use crate::host::files;

/// For a playlist's entry, where neither it nor `--tour` gives any.
const USUAL_SECONDS: f64 = 30.0;
const MOST_ENTRIES: usize = 10_000;

/// Where a tour's entries come from.
pub enum List {
    /// Every demo's scenes, or one's, from the scene that this request names.
    Scenes {
        only_its_demo: bool,
        start: Box<Request>,
    },
    Folder(String),
    /// A file with an entry on each line. It is played even without `--tour`.
    Playlist {
        file: String,
        is_timed: bool,
    },
}

/// One line of a list.
#[derive(Clone)]
pub struct Entry {
    /// What messages call it. No two of a list have the same.
    pub name: String,
    pub request: Request,
    pub seconds: Option<f64>,
    pub render_scale: Option<RenderScale>,
}

/// Tells whether an entry has been changed: what it asks for, and when its files were last saved.
pub type Version = (String, Option<SystemTime>);

/// A line of a playlist has the options of `run`, as far as they are a scene's.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, override_usage = "DEMO|FILE [OPTIONS]")]
struct Line {
    name: String,
    #[command(flatten)]
    scene: SceneOptions,
    #[arg(long, value_parser = Options::parse_tour)]
    seconds: Option<f64>,
    #[arg(long)]
    render_scale: Option<RenderScale>,
}

impl List {
    /// The list that `request` names, if it names one. A demo is one only on a tour.
    pub fn named_by(request: &Request, is_tour: bool) -> Result<Option<Self>> {
        let name = request.demo.clone();
        Ok(if demos::find(&name, None).is_ok() {
            is_tour.then(|| Self::Scenes { only_its_demo: true, start: request.clone().into() })
        } else if Path::new(&name).extension().is_some_and(|it| it.eq_ignore_ascii_case("playlist"))
        {
            Some(Self::Playlist { file: name, is_timed: is_tour })
        } else {
            let listing = retro_gles_shader::shaders_in(&name, &|file| files::read(file))?;
            listing.map(|_| Self::Folder(name))
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Scenes { start, .. } => &start.demo,
            Self::Folder(name) | Self::Playlist { file: name, .. } => name,
        }
    }

    /// There is at least one.
    pub fn read(&self) -> Result<Vec<Entry>> {
        let entries = match self {
            Self::Scenes { only_its_demo, start } => {
                start.demo_scene()?;
                let scenes = demos::gallery().filter(|it| !only_its_demo || it.demo == start.demo);
                let entry = |scene: &demos::Scene| {
                    let request =
                        Request { scene: Some(scene.name.clone()), ..Request::new(&scene.demo) };
                    Entry::new(scene.id(), request)
                };
                scenes.map(entry).collect()
            }
            Self::Folder(folder) => {
                let names = files::shaders_in(folder)?.unwrap_or_default();
                names
                    .into_iter()
                    .map(|name| Entry::new(name.clone(), Request::new(&name)))
                    .collect()
            }
            Self::Playlist { file, is_timed } => {
                let usual = (!is_timed).then_some(USUAL_SECONDS);
                let entries = files::load(file.as_ref(), read_playlist)?.into_iter();
                Vec::from_iter(entries.map(|it| Entry { seconds: it.seconds.or(usual), ..it }))
            }
        };
        if entries.is_empty() {
            return Err(Error::about(self.name(), "it lists nothing to show"));
        }
        Ok(entries)
    }

    /// Where the user asked to start, if anywhere.
    pub fn start_in(&self, entries: &[Entry]) -> Option<usize> {
        let Self::Scenes { start, .. } = self else { return None };
        let name = start.demo_scene().ok()?.id();
        entries.iter().position(|entry| entry.name == name)
    }
}

fn read_playlist(file: &str, bytes: &[u8]) -> Result<Vec<Entry>> {
    let (folder, mut entries) = (Path::new(file).parent().unwrap_or("".as_ref()), Vec::new());
    for (number, line) in (1..).zip(glsl::decode(file, bytes)?.lines()) {
        let place = format!("{file}:{number}");
        let words =
            shlex::split(line).ok_or_else(|| Error::about(&place, "a quote is not closed"))?;
        if !words.is_empty() {
            entries.extend(read_line(words, folder).map_err(|why| Error::about(&place, why))?);
        }
        if entries.len() > MOST_ENTRIES {
            return Err(Error::about(file, format!("it has more than {MOST_ENTRIES} entries")));
        }
    }
    // One shader may come twice, with other parameters.
    let mut counts = std::collections::HashMap::new();
    for entry in &mut entries {
        let count = counts.entry(entry.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            entry.name = format!("{} ({count})", entry.name);
        }
    }
    Ok(entries)
}

/// One entry, or one for each shader of a folder. Names of files count from `folder`.
fn read_line(words: Vec<String>, folder: &Path) -> Result<Vec<Entry>, String> {
    let first_line = |mistake: clap::Error| {
        mistake.to_string().lines().next().unwrap_or_default().trim_prefix("error: ").to_owned()
    };
    let Line { name, scene, seconds, render_scale } =
        Line::try_parse_from(words).map_err(first_line)?;
    let mut request = scene.request(&name, settings::Path::default());
    if request.size.is_some() || request.scale.is_some() || request.frames.is_some() {
        return Err("--size, --scale and --frames are for the whole tour, not one entry".into());
    }
    let beside = |name: &str| folder.join(name).to_string_lossy().into_owned();
    for value in request.set.values_mut().filter(|value| folder.join(&**value).is_file()) {
        *value = beside(value);
    }
    request.extras = request.extras.iter().fold(Extras::default(), |extras, (option, value)| {
        extras.with(option, Some(if option == "dialect" { value.into() } else { beside(value) }))
    });
    let names = match demos::find(&name, None) {
        Ok(_) => vec![name],
        // A folder with no shader yet may get some.
        Err(_) => {
            files::shaders_in(&beside(&name)).map_or_default(|it| it.unwrap_or(vec![beside(&name)]))
        }
    };
    let entry = |demo: String| Entry {
        seconds,
        render_scale,
        ..Entry::new(demo.clone(), Request { demo, ..request.clone() })
    };
    Ok(names.into_iter().map(entry).collect())
}

impl Entry {
    fn new(name: String, request: Request) -> Self {
        Self { name, request, seconds: None, render_scale: None }
    }

    /// Its request, with the command line's options wherever it has none of its own.
    pub fn over(&self, common: &Request) -> Request {
        let (own, common) = (self.request.clone(), common.clone());
        let is_demo = demos::find(&own.demo, None).is_ok();
        let extras = common.extras.iter().filter(|_| !is_demo).chain(own.extras.iter());
        let extras =
            extras.fold(Extras::default(), |all, (name, value)| all.with(name, Some(value)));
        Request {
            random: own.random.or(common.random.filter(|_| own.demo == common.demo)),
            demo: own.demo,
            scene: own.scene.or(common.scene.filter(|_| !is_demo)),
            time: own.time.or(common.time),
            seed: own.seed.or(common.seed),
            emulate: own.emulate.or(common.emulate),
            precision: if own.precision == Precision::Auto {
                common.precision
            } else {
                own.precision
            },
            set: common.set.into_iter().chain(own.set).collect(),
            extras,
            ..common
        }
    }

    pub fn version(&self) -> Version {
        // A folder of tabs changes when any of them does.
        let tabs = std::fs::read_dir(&self.request.demo).into_iter().flatten().flatten();
        let files = tabs.map(|tab| tab.path()).chain([self.request.demo.clone().into()]);
        let saved = files.filter_map(|file| file.metadata().ok()?.modified().ok()).max();
        (self.request.command(), saved)
    }
}
