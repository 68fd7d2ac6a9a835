//! Draws one shader in the ways that are compared.

use std::ops::Range;

use glsl::{Declaration, Location, Options, Profile, stalls};
use retro_gles::gl::{Blit, Compiler, Sampling, Target};
use retro_gles::settings::{Path, Precision};
use retro_gles::{Error, Gpu, Picture, Player, Result, Settings, picture};

use super::FRAMES;
use crate::dialects::{Conditions, UserProgram};
use crate::{Scrutiny, ShaderFile, pass};

/// Of a picture with more pixels than this, only strips are drawn: 4 rows in every 64. Coordinates
/// are then as large as on a full screen, at a sixteenth of its cost.
const MOST_PIXELS: u64 = 1 << 19;
const STRIP_ROWS: u32 = 4;
const STRIP_PERIOD: usize = 64;
/// So many pixels do not get the mark of a stalled loop by chance.
const STALLED_PIXELS: usize = 4;

pub enum Way {
    /// In 32-bit floats.
    Exact,
    AsWritten,
    Repaired,
    /// In 32-bit floats, with the noise that replaces its hashes.
    RepairedButExact,
    /// As written, but with every declaration at highp.
    AtHighp,
    /// With only one declaration of one pass rounded.
    Only(usize, Declaration),
}

pub struct Drawing {
    gpu: Gpu,
    /// As written, under the profile.
    settings: Settings,
    file: ShaderFile,
    pub profile: Profile,
    strips: Vec<Range<u32>>,
}

impl Drawing {
    pub fn new(gpu: &Gpu, given: &Settings, profile: Profile) -> Result<Self> {
        let file = ShaderFile::of(&given.scene);
        let file = file.ok_or(Error::Input("this is no shader file".into()))?;
        let settings = given.clone().drawn_with(Path::Faithful, given.precision, Some(profile));
        let size = settings.pixels();
        let starts = (STRIP_PERIOD as u32 / 2..size.height).step_by(STRIP_PERIOD);
        let strips = starts.map(|start| start..size.height.min(start + STRIP_ROWS));
        let strips = strips.filter(|_| size.area() > MOST_PIXELS).collect();
        let (gpu, file) = (gpu.with_log(|_| {}), file.filled(&settings.values));
        Ok(Self { gpu, settings, file, profile, strips })
    }

    /// Each pass, as the compiler prepares it under the profile.
    fn programs(&self, is_repaired: bool) -> Result<Vec<UserProgram>> {
        let (gpu, compiler) = (self.gpu.emulating(Some(self.profile))?, self.settings.compiler());
        let repair = pass::repair(&gpu, &compiler, self.settings.pixels()).filter(|_| is_repaired);
        let options = Options { repair, ..pass::options(&gpu, &compiler, &scrutiny()) };
        let conditions = Conditions { guards_loops: true, ..Conditions::default() };
        let write = |pass| Ok(self.file.read(pass, &options)?.write(&conditions, &options)?);
        (0..self.file.pass_names().count()).map(write).collect()
    }

    pub fn replaced_hashes(&self) -> Result<Vec<Location>> {
        let repairs = self.programs(true)?.into_iter().filter_map(|program| program.repairs?.ok());
        Ok(repairs.flat_map(|repairs| repairs.hashes).collect())
    }

    /// The first loop that had to be ended, in a buffer's pass or in the one that drew `picture`.
    pub fn stalled_loop(&self, player: &Player, picture: &Picture) -> Result<Option<Location>> {
        let names = Vec::from_iter(self.file.pass_names());
        for (pass, name) in names.iter().enumerate() {
            let number = match pass + 1 == names.len() {
                true => marked_loop(picture),
                false => self.buffer(player, name)?.as_ref().and_then(marked_loop),
            };
            if let Some(number) = number
                && let Some(place) = self.programs(false)?[pass].guarded.get(number)
            {
                return Ok(Some(place.clone()));
            }
        }
        Ok(None)
    }

    /// What the buffer of a pass holds, as bytes. None if that pass has no buffer.
    fn buffer(&self, player: &Player, pass: &str) -> Result<Option<Picture>> {
        let buffers = player.buffers();
        let Some(&(_, texture)) = buffers.iter().find(|it| it.0 == pass) else { return Ok(None) };
        let exact = self.gpu.emulating(None)?;
        let target = Target::new(&exact, texture.size())?;
        texture.set_sampling(Sampling::default());
        Blit::new(&exact, &Compiler::HIGH)?.copy(texture, &target);
        Ok(Some(picture::from_texels(&target.read()?)))
    }

    /// Each with its pass and its line of the source.
    pub fn declarations(&self) -> Result<Vec<(usize, Declaration, String)>> {
        let mut all = Vec::new();
        for (pass, (source, program)) in self.file.sources().zip(self.programs(false)?).enumerate()
        {
            all.extend(
                program
                    .declarations
                    .into_iter()
                    .map(|it| (pass, it.clone(), source.line(&it.location))),
            );
        }
        Ok(all)
    }

    pub fn player(&self, way: &Way, is_whole: bool) -> Result<Player> {
        let (mut gpu, emulate) = (self.gpu.clone(), Some(self.profile));
        let rows = if is_whole { Vec::new() } else { self.strips.clone() };
        let mut scrutiny = Scrutiny { rows, ..scrutiny() };
        let (path, precision, emulate) = match way {
            Way::AsWritten => (Path::Faithful, self.settings.precision, emulate),
            Way::Exact => (Path::Faithful, Precision::High, None),
            Way::Repaired => (Path::Fast, self.settings.precision, emulate),
            Way::RepairedButExact => {
                let mut taken_for_halves = gpu.capabilities().clone();
                taken_for_halves.measured_bits.highp = glsl::Format::Half.fraction_bits() as u8;
                gpu = gpu.with_capabilities(taken_for_halves);
                (Path::Fast, Precision::High, None)
            }
            Way::AtHighp => (Path::Faithful, Precision::High, emulate),
            Way::Only(pass, declaration) => {
                scrutiny.emulating_only = Some((*pass, declaration.clone()));
                (Path::Faithful, self.settings.precision, emulate)
            }
        };
        let settings = self.settings.for_scene(&self.file.under(scrutiny).scene()?);
        let settings = settings.drawn_with(path, precision, emulate);
        let mut player = Player::new(&gpu, &settings)?;
        player.advance(settings.frames)?;
        Ok(player)
    }

    pub fn has_strips(&self) -> bool {
        !self.strips.is_empty()
    }

    /// The time of the frame that comes `frame` frames after the first that is drawn.
    pub fn time(&self, frame: u32) -> f64 {
        self.settings.time_of(self.index(frame))
    }

    fn index(&self, frame: u32) -> u32 {
        (self.settings.frames - 1).saturating_add(frame)
    }

    /// That frame's strips, one under the other. Buffers carry on from the frame last drawn.
    pub fn picture(&self, player: &mut Player, frame: u32) -> Result<Picture> {
        let whole = self.whole_picture(player, frame)?;
        let rows = self.strips.iter().cloned().flatten().rev().map(|row| whole.height() - 1 - row);
        let rows = Vec::from_iter(rows);
        if rows.is_empty() {
            return Ok(whole);
        }
        Ok(Picture::from_fn(whole.width(), rows.len() as u32, |x, y| whole[(x, rows[y as usize])]))
    }

    fn whole_picture(&self, player: &mut Player, frame: u32) -> Result<Picture> {
        if frame > 0 {
            self.step_to(player, frame);
        }
        player.picture()
    }

    fn step_to(&self, player: &mut Player, frame: u32) {
        player.skip_to(self.index(frame));
        player.step();
    }

    pub fn once(&self, way: &Way, frame: u32, is_whole: bool) -> Result<Picture> {
        let player = &mut self.player(way, is_whole)?;
        // Buffers must hold what they held when that frame was judged.
        for &earlier in FRAMES[1..].iter().take_while(|&&earlier| earlier < frame) {
            self.step_to(player, earlier);
        }
        if is_whole { self.whole_picture(player, frame) } else { self.picture(player, frame) }
    }
}

/// What every way of drawing has in common.
fn scrutiny() -> Scrutiny {
    Scrutiny { stands_for_a_board: true, guards_loops: true, ..Scrutiny::default() }
}

/// The number of the loop whose guard has left its mark.
fn marked_loop(picture: &Picture) -> Option<usize> {
    let mut counts = [0; 256];
    for pixel in picture.pixels().filter(|pixel| pixel.0[1..] == stalls::MARK) {
        counts[usize::from(pixel[0])] += 1;
    }
    counts.iter().position(|&count| count >= STALLED_PIXELS.min(picture.pixels().len()))
}
