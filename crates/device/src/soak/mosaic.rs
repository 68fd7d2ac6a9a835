//! A soak's frame: each demo in a tile of its own, and what each tile must show.

use retro_gles::demos::{self, Demo, Frame};
use retro_gles::gl::{Blit, Compiler, Draw, Gpu, LoadOp, Target};
use retro_gles::{Grid, Request, Result, Size, Texels};

use super::Flaw;

const COLUMNS: u32 = 3;
/// Life starts over from a soup after this many frames, before it has settled.
const LIFE_FRAMES: u64 = 600;

pub struct Tile {
    pub name: String,
    demo: Box<dyn Demo>,
    corner: (u32, u32),
    is_animated: bool,
    /// After this many frames it starts over.
    period: u64,
    /// Life's cells at the start. Its tile shows them as they are, so its rule can be held against it.
    start: Option<Texels>,
}

pub struct Mosaic {
    tiles: Vec<Tile>,
    /// Without depth and with it. The tiles take turns on these, so that a lost draw leaves another
    /// demo's picture, and not its own last one.
    scratch: [Target; 2],
    blit: Blit,
    picture: Target,
    texels: Texels,
}

impl Mosaic {
    pub fn new(gpu: &Gpu, size: Size) -> Result<Self> {
        let rows = (demos::demos().count() as u32).div_ceil(COLUMNS);
        // With even sides, every draw of Life covers the whole grid.
        let tile_size = Size::new(size.width / COLUMNS, size.height / rows).map(|side| side & !1);
        let tile = |(at, scenes): (u32, &[demos::Scene])| -> Result<_> {
            let mut request = Request { size: Some(tile_size), ..Request::new(&scenes[0].demo) };
            let is_life = request.demo == "life";
            if is_life {
                request = Request { scene: Some("state".into()), ..request.with("start", "soup") };
            }
            let settings = request.check()?;
            let demo =
                settings.scene.build(&gpu.emulating(settings.emulate)?, &settings.setup())?;
            let state = demo.state()?;
            // A labyrinth starts over while it still grows, so that each of its draws changes a pixel.
            let period = match &state {
                Some(_) if is_life => LIFE_FRAMES,
                Some(cells) => cells.size().width.min(cells.size().height).into(),
                None => u32::MAX.into(),
            };
            let corner =
                (at % COLUMNS * tile_size.width, (rows - 1 - at / COLUMNS) * tile_size.height);
            let (is_animated, start) = (settings.scene.animated, state.filter(|_| is_life));
            Ok(Tile { name: request.demo, demo, corner, is_animated, period, start })
        };
        Ok(Self {
            picture: Target::new(gpu, size)?,
            tiles: (0..).zip(demos::demos()).map(tile).collect::<Result<_>>()?,
            scratch: [Target::new(gpu, tile_size)?, Target::new(gpu, tile_size)?.with_depth()?],
            blit: Blit::new(gpu, &Compiler::DECLARED)?,
            texels: Grid::filled(size, [0; 4]),
        })
    }

    pub fn draw(&mut self, number: u64) -> Result<()> {
        let mut load = LoadOp::Clear([0.0, 0.0, 0.0, 1.0]);
        for tile in &mut self.tiles {
            let frame = tile.frame(number);
            if let Some(start) = tile.start.as_ref().filter(|_| frame.index == 0) {
                tile.demo.restore(start)?;
            }
            let scratch = &self.scratch[usize::from(tile.demo.needs_depth())];
            tile.demo.step(&frame);
            tile.demo.draw(&frame, scratch);

            let ([width, height], [across, up]) =
                (scratch.size().floats(), self.picture.size().floats());
            let (left, bottom) = (tile.corner.0 as f32, tile.corner.1 as f32);
            let placing = [-left / width, -bottom / height, across / width, up / height];
            let how =
                Draw { load, only_part: Some((tile.corner, scratch.size())), ..Draw::default() };
            self.blit.crop_with(how, scratch.texture(), placing, &self.picture);
            load = LoadOp::Load;
        }
        Ok(())
    }

    pub fn read(&mut self) -> Result<()> {
        self.picture.read_into((0, 0), &mut self.texels)
    }

    pub fn picture(&self) -> &Target {
        &self.picture
    }

    pub fn reference(&self) -> Reference {
        Reference { last: vec![None; self.tiles.len()] }
    }

    /// A tile of the picture that was last read.
    fn cut(&self, Tile { corner: (left, bottom), .. }: &Tile) -> Texels {
        Grid::from_fn(self.scratch[0].size(), |x, y| self.texels[(left + x, bottom + y)])
    }
}

impl Tile {
    fn frame(&self, number: u64) -> Frame {
        let index = (number % self.period) as u32;
        Frame::fixed(index, f64::from(index) / 60.0)
    }
}

/// Each tile's last picture, where the next one follows from it.
pub struct Reference {
    last: Vec<Option<Texels>>,
}

impl Reference {
    /// What is wrong with the frame that both mosaics have just read.
    pub(super) fn flaw(&mut self, [one, other]: &[Mosaic; 2], number: u64) -> Option<Flaw> {
        let twins_agree = one.texels == other.texels;
        for (tile, last) in one.tiles.iter().zip(&mut self.last) {
            let (frame, drawn) = (tile.frame(number), one.cut(tile));
            let before = tile.start.as_ref().filter(|_| frame.index == 0).or(last.as_ref());
            let flaw = match before {
                Some(before) if tile.is_animated => {
                    let next = tile.demo.rule(&frame, before);
                    next.and_then(|next| Flaw::between(tile, "what its rule gives", &next, &drawn))
                }
                Some(first) => Flaw::between(tile, "its first frame", first, &drawn),
                None if drawn.values().iter().all(|texel| *texel == drawn[(0, 0)]) => Some(Flaw {
                    demo: tile.name.clone(),
                    against: "",
                    pictures: [drawn.clone(), drawn.clone()],
                }),
                None => None,
            };
            let again = || Flaw::between(tile, "a second drawing of it", &drawn, &other.cut(tile));
            if let Some(flaw) = flaw.or_else(|| if twins_agree { None } else { again() }) {
                return Some(flaw);
            }
            *last = (tile.start.is_some() || !tile.is_animated).then_some(drawn);
        }
        let margin = || Flaw {
            demo: "the margin".into(),
            against: "a second drawing of it",
            pictures: [one.texels.clone(), other.texels.clone()],
        };
        (!twins_agree).then(margin)
    }
}
