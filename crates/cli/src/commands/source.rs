//! `source`.

use std::collections::HashMap;
use std::path::PathBuf;

use clap::Args;
use retro_gles::settings::Path;
use retro_gles::{Player, Result};
use retro_gles_device::{Check, Facts};

use super::options::{DeviceOption, SceneOptions, TimeLimit, check, named};
use super::{Outcome, say};
use crate::host::files::{self, Output};

#[derive(Args)]
pub struct Source {
    /// A demo, a file with a shader of yours, or a check of `device`
    #[arg(value_name = "DEMO|FILE|CHECK")]
    demo: String,
    #[command(flatten)]
    scene: SceneOptions,
    /// Whose shaders to give
    #[arg(long, default_value = "fast", value_parser = named::<Path>())]
    path: Path,
    /// Save them in this folder, as NAME.vert and NAME.frag or a check as NAME.c, and print their paths
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Source {
    pub fn execute(self) -> Result<Outcome> {
        if !std::path::Path::new(&self.demo).exists()
            && let Ok(check) = Check::named(&self.demo)
        {
            return self.of_check(&check);
        }
        let settings = check(&self.scene.request(&self.demo, self.path))?;
        // Emulation starts first, so that its probe is not taken for a shader of the scene.
        let gpu = self.device.open()?.emulating(settings.emulate)?;
        let _watchdog = self.limit.watch(&gpu, &settings)?;
        let (built, programs) = gpu.recording(|gpu| Player::new(gpu, &settings).map(drop));

        let (mut shaders, mut uses) = (Vec::new(), HashMap::new());
        for program in &programs {
            let stem = std::path::Path::new(&program.file).file_stem().unwrap_or_default();
            let name = format!("{}-{}-{}", settings.scene.id(), settings.path, stem.display());
            let name = match *uses.entry(stem).and_modify(|count| *count += 1).or_insert(1) {
                1 => name,
                count => format!("{name}-{count}"),
            };
            shaders.push((format!("{name}.vert"), &program.vertex));
            shaders.push((format!("{name}.frag"), &program.fragment));
        }
        match &self.out {
            Some(folder) if !shaders.is_empty() => save(folder, &shaders)?,
            _ => shaders.iter().for_each(|(name, text)| say(format_args!("// {name:?}\n{text}"))),
        }
        // A shader that the driver refuses is the one that a bug report needs, so this comes last.
        built.map(|()| Outcome::Passed)
    }

    /// Its calls depend on what the GPU claims, so that is opened. Nothing of the check is run.
    fn of_check(&self, check: &Check) -> Result<Outcome> {
        let (identity, facts) =
            Facts::of(&self.device.open()?.emulating(self.scene.given().emulate)?);
        let Some(folder) = &self.out else {
            say(check.calls(&facts)?.trim_end());
            return Ok(Outcome::Passed);
        };
        let text = check.reproducer(&identity, &facts, &[])?;
        let file = files::reproducer_in(folder, &check.file_name())?;
        file.write(text.as_bytes())?;
        say(file.path().display());
        Ok(Outcome::Passed)
    }
}

fn save(folder: &std::path::Path, shaders: &[(String, &String)]) -> Result<()> {
    files::create_folder(folder)?;
    let outputs = shaders.iter().map(|(name, _)| Output::new(folder.join(name)));
    for (output, (_, text)) in outputs.collect::<Result<Vec<_>>>()?.iter().zip(shaders) {
        output.write(text.as_bytes())?;
        say(output.path().display());
    }
    Ok(())
}
