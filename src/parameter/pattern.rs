//! Life's patterns, as LifeWiki and Golly save them: RLE and plain text. Also pictures.

use image::{Rgba, RgbaImage};

use crate::{Error, Grid, Result, Size, picture};

/// The most text in a pattern's file.
const MAX_BYTES: usize = 32 << 20;
/// The most cells along a side. No grid is longer.
const MAX_SIDE: u64 = picture::MAX_PIXELS;

/// Live cells. They are kept as runs, so that a small file never takes much memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern {
    runs: Vec<Run>,
    /// The rectangle to centre: its left and top, then the first column and row past it.
    bounds: [u32; 4],
    /// What an RLE header claims.
    declared: Option<Size>,
    /// The only grid on which it works, if its rule names one.
    torus: Option<Size>,
}

/// Live cells side by side. Rows count from the top.
#[derive(Clone, Debug, PartialEq)]
struct Run {
    row: u32,
    columns: std::ops::Range<u32>,
}

/// A line's number, from 1, and its text.
type Line<'a> = (usize, &'a str);
/// The error is what is wrong, without the file's name.
type Parsed<T> = Result<T, String>;

impl Pattern {
    /// Tells the format by the contents. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        // Some other formats' signatures are a letter or two, which a text could start with.
        if let Ok(image::ImageFormat::Png | image::ImageFormat::Jpeg) = image::guess_format(bytes) {
            return picture::read(name, bytes)
                .map(|file| Self::from_picture(&file.image.into_rgba8()));
        }
        if bytes.len() > MAX_BYTES {
            let why = format!("larger than a pattern's limit of {} MiB", MAX_BYTES >> 20);
            return Err(Error::about(name, why));
        }
        let text = glsl::decode_text(bytes);
        Self::from_text(&text).map_err(|why| Error::about(name, why))
    }

    /// In the middle of a grid of `size`.
    pub fn centred_on(&self, name: &str, size: Size) -> Result<Grid<bool>> {
        let [left, top, right, bottom] = self.bounds;
        let (width, height) = (right - left, bottom - top);
        let declared = self.declared.unwrap_or(Size::new(0, 0));
        let needed = Size::new(width.max(declared.width), height.max(declared.height));
        if let Some(torus) = self.torus.filter(|&torus| torus != size) {
            let why = format!("its rule is for a torus of {torus} cells, and the grid is {size}");
            return Err(Error::about(name, format!("{why}: give --size {torus} --scale 1")));
        }
        if needed.width > size.width || needed.height > size.height {
            let why = format!("the pattern is {needed} cells, larger than the grid of {size}");
            return Err(Error::about(name, format!("{why}: give a larger --size")));
        }
        let margin = Size::new(size.width - width, size.height - height).map(|spare| spare / 2);
        let mut cells = Grid::filled(size, false);
        for Run { row, columns } in &self.runs {
            let y = size.height - 1 - (row - top + margin.height);
            columns.clone().for_each(|column| cells[(column - left + margin.width, y)] = true);
        }
        Ok(cells)
    }

    /// Green is alive, as in Life's own state, and transparent is dead. A shape with no green on
    /// a transparent ground is alive all the same: nothing else can have been meant.
    fn from_picture(picture: &RgbaImage) -> Self {
        let [is_opaque, is_green] =
            [3, 1].map(|channel| move |pixel: &Rgba<u8>| pixel[channel] > 127);
        let is_silhouette = !picture.pixels().all(is_opaque)
            && !picture.pixels().any(|pixel| is_opaque(pixel) && is_green(pixel));
        let mut pattern = Self::default();
        for (x, y, pixel) in picture.enumerate_pixels() {
            if is_opaque(pixel) && (is_green(pixel) || is_silhouette) {
                pattern.add(y, x..x + 1);
            }
        }
        Self { bounds: [0, 0, picture.width(), picture.height()], ..pattern }
    }

    fn from_text(text: &str) -> Parsed<Self> {
        let mut pattern = Self::default();
        let as_written = (1..).zip(text.split(['\n', '\r']).map(str::trim_end));
        let lines = as_written.clone().map(|(number, line)| (number, line.trim_start()));
        let is_comment = |line: &str| line.starts_with(['#', '!']);
        let is_preamble = |(_, line): &Line| line.is_empty() || is_comment(line);
        for line in lines.clone().take_while(is_preamble) {
            pattern.read_comment(line.1).map_err(at(line))?;
        }
        let mut body = lines.skip_while(is_preamble).filter(|(_, line)| !line.starts_with('#'));
        let first = body.clone().next().ok_or("there is no pattern in it")?;
        if first.1.starts_with("[M2]") {
            return Err("Golly's macrocell format is not read: save it as RLE".into());
        } else if first.1.contains('=') {
            body.next();
            pattern.read_header(first.1).map_err(at(first))?;
            pattern.read_runs(body)?;
        } else if body.clone().any(|(_, line)| !is_comment(line) && line.contains(['$', '!'])) {
            pattern.read_runs(body)?;
        } else {
            let body = as_written.skip(first.0 - 1);
            pattern.read_rows(body.filter(|(_, line)| !is_comment(line.trim_start())))?;
        }
        let (first, last) =
            pattern.runs.first().zip(pattern.runs.last()).ok_or("no cell is alive")?;
        let spans = pattern.runs.iter().map(|run| (run.columns.start, run.columns.end));
        let (left, right) =
            spans.fold((u32::MAX, 0), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        Ok(Self { bounds: [left, first.row, right, last.row + 1], ..pattern })
    }

    /// Some comments change what the cells mean.
    fn read_comment(&mut self, line: &str) -> Parsed<()> {
        let lower = line.to_ascii_lowercase();
        if lower.starts_with("#life 1.0") {
            return Err("the formats Life 1.05 and 1.06 are not read: save it as RLE".into());
        }
        let Some(mark) = ["#r ", "!rule:", "! rule:"].iter().find(|&mark| lower.starts_with(mark))
        else {
            return Ok(());
        };
        let rest = &line[mark.len()..];
        // With a capital R, the same mark gives a position.
        let is_position = rest.split_whitespace().map(str::parse::<i64>).all(|at| at.is_ok());
        if is_position { Ok(()) } else { self.read_rule(rest.trim()) }
    }

    /// `x = 3, y = 3, rule = B3/S23`
    fn read_header(&mut self, line: &str) -> Parsed<()> {
        let line = line.split('#').next().unwrap_or(line);
        let (sides, rule) =
            line.split_at(line.to_ascii_lowercase().find("rule").unwrap_or(line.len()));
        if let Some((_, rule)) = rule.split_once('=') {
            self.read_rule(rule.trim())?;
        }
        let sides = squeezed(sides);
        let side = |text: &str| text.trim_end_matches(',').parse::<u32>().ok();
        let sides = sides.strip_prefix("x=").and_then(|rest| rest.split_once("y="));
        let size = sides.and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
        let form = || format!("'{}' is no header of the form x = 3, y = 3", excerpt(line));
        self.declared = Some(size.ok_or_else(form)?);
        Ok(())
    }

    fn read_rule(&mut self, written: &str) -> Parsed<()> {
        const CONWAYS: [&str; 8] =
            ["b3s23", "b3/s23", "s23b3", "s23/b3", "23/3", "life", "conway", "conwayslife"];
        let rule = squeezed(written).replace(['\'', '’', '"'], "");
        let (rule, grid) = rule.split_once(':').map_or((&*rule, None), |(a, b)| (a, Some(b)));
        if !CONWAYS.contains(&rule.trim_end_matches(',').replace("32", "23").as_str()) {
            return Err(format!(
                "the rule is {}; only Conway's, B3/S23, runs here",
                excerpt(written)
            ));
        }
        if let Some(grid) = grid {
            let torus = grid.strip_prefix('t').and_then(|sides| {
                let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
                format!("{width}x{height}").parse().ok()
            });
            let refusal = || format!("the rule {} needs a grid that is no torus", excerpt(written));
            self.torus = Some(torus.ok_or_else(refusal)?);
        }
        Ok(())
    }

    /// `bo$2bo$3o!`. Spaces and line breaks mean nothing, even within a number.
    fn read_runs<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>) -> Parsed<()> {
        let (mut column, mut row, mut count) = (0, 0, None::<u32>);
        for line in lines {
            let within = |cells: u64| match cells {
                ..=MAX_SIDE => Ok(cells as u32),
                _ => Err(at(line)(format!(
                    "a run reaches past the limit of {MAX_SIDE} cells a side"
                ))),
            };
            for letter in line.1.chars().filter(|letter| !letter.is_whitespace()) {
                if let Some(digit) = letter.to_digit(10) {
                    count = Some(within(10 * u64::from(count.unwrap_or(0)) + u64::from(digit))?);
                    continue;
                }
                let length = u64::from(count.take().unwrap_or(1));
                let end = || within(u64::from(column) + length);
                match letter.to_ascii_lowercase() {
                    '!' => return Ok(()),
                    '#' => break,
                    '$' => (column, row) = (0, within(u64::from(row) + length)?),
                    'b' | '.' => column = end()?,
                    // Old collections tell the parts of a pattern apart by x, y and z.
                    'o' | 'a' | 'x' | 'y' | 'z' => {
                        let end = end()?;
                        self.add(row, column..end);
                        column = end;
                    }
                    _ => {
                        return Err(at(line)(format!("{letter:?} is none of RLE's b, o, $ and !")));
                    }
                }
            }
        }
        Err("it ends before the closing '!', so it may have been cut short".into())
    }

    /// `.O.`, a row a line. In a file without dots, spaces are the dead cells.
    fn read_rows<'a>(&mut self, lines: impl Iterator<Item = Line<'a>> + Clone) -> Parsed<()> {
        let has_dots = lines.clone().any(|(_, line)| line.contains('.'));
        let mut layout = Vec::new();
        for (row, line) in (0..).zip(lines) {
            let cells = line.1.chars().filter(|letter| !(has_dots && letter.is_whitespace()));
            for (column, letter) in (0..).zip(cells) {
                match letter {
                    '.' | ' ' | '\u{a0}' => {}
                    'O' | 'o' | '*' => self.add(row, column..column + 1),
                    _ => {
                        let formats = "this is no RLE, .cells, PNG or JPEG file";
                        return Err(at(line)(format!("{letter:?} is neither . nor O: {formats}")));
                    }
                }
            }
            // Beside dots, spaces can only be an indent or gaps, which put each column in one place.
            let places = line.1.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace());
            for (column, (place, _)) in places.enumerate().filter(|_| has_dots) {
                if column == layout.len() {
                    layout.push(place);
                } else if layout[column] != place {
                    let why =
                        "its cells do not line up with those above: write . for each dead cell";
                    return Err(at(line)(why.into()));
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, row: u32, columns: std::ops::Range<u32>) {
        match self.runs.last_mut() {
            _ if columns.is_empty() => {}
            Some(last) if (last.row, last.columns.end) == (row, columns.start) => {
                last.columns.end = columns.end;
            }
            _ => self.runs.push(Run { row, columns }),
        }
    }
}

fn at((number, _): Line) -> impl Fn(String) -> String + use<> {
    move |why| format!("line {number}: {why}")
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}

/// As much of a file's text as suits a message.
fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(60).collect()
}
