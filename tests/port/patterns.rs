//! Life's starts: the pattern reader, and what known patterns then do.

use std::collections::BTreeSet;

use fastrand::Rng;
use retro_gles::settings::{Path, Pattern};
use retro_gles::{Grid, Picture, Player, Request, Size, picture};

use crate::life::{PATHS, live_cells};
use crate::support::{gpu, player, scene};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn read(text: impl AsRef<[u8]>, size: Size) -> retro_gles::Result<Grid<bool>> {
    Pattern::decode("p.rle", text.as_ref())?.centred_on("p.rle", size)
}

fn starting_from(text: &str, path: Path, side: u32) -> Player {
    let request = Request { path, ..scene("life", "state", side, side).with("start", "p.rle") };
    Player::new(&gpu(), &request.check_with(&|_| Ok(text.into())).unwrap()).unwrap()
}

#[test]
fn gospers_gun_has_period_30() {
    const GUN: &str = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
        2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    for path in PATHS {
        let mut player = starting_from(GUN, path, 121);
        let start = live_cells(&player);
        let in_gun = |&(x, y): &(u32, u32)| (42..78).contains(&x) && (56..65).contains(&y);
        for generation in 1..=120 {
            player.step();
            let cells = live_cells(&player);
            let gun: BTreeSet<_> = cells.iter().copied().filter(in_gun).collect();
            assert_eq!(gun == start, generation % 30 == 0, "{path} at {generation}");
            if gun == start {
                assert_eq!(cells.len(), 36 + 5 * generation / 30, "a glider a period");
            }
        }
    }
}

#[test]
fn the_r_pentomino_has_116_cells_at_generation_1103() {
    let mut player = starting_from(".OO\nOO.\n.O.", Path::Fast, 601);
    player.advance(1103).unwrap();
    assert_eq!(live_cells(&player).len(), 116);
}

#[test]
fn every_spelling_gives_the_same_cells() {
    let size = Size::new(8, 7);
    let glider = read(GLIDER, size).unwrap();
    let rules =
        ["b3/s23", "23/3", "S23/B3", "B3S23", "B3/S32", "Life", "Conway's Life", "B3/S23:T8,7"];
    let ruled = rules.map(|rule| GLIDER.replace("B3/S23", rule));
    let utf_16 = format!("\u{feff}{GLIDER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        &b"#C Gl\xe4ser, in Latin-1!\n#R -1 -1\n#r 23/3\n\nX=3,Y=3\nB O $ 2B O $\n#C here too\n3O! o"[..],
        b"bo$2bo$3o!",
        b"x = 5, y = 5\r$2bo$3bo$b3o!",
        b"x = 3, y = 3\n.A$2.A$3A!",
        b"!Name: Glider $5\n!\n.O\n..O\nOOO\n\n",
        b".*. \r\n..*\r\n***",
        b"!Name: Glider\n O\n  O\nOOO",
        b"    * \n     *\n   ***",
        b"\t. O .\n\t. . O\n\tO O O",
    ];
    let texts = ruled.map(String::into_bytes).into_iter().chain(others.map(Vec::from));
    for text in texts.chain([utf_16]) {
        assert_eq!(read(&text, size).as_ref(), Ok(&glider), "{}", text.escape_ascii());
    }
}

#[test]
fn what_is_transparent_in_a_picture_is_dead() {
    let size = Size::new(3, 3);
    let glider = read(GLIDER, size).unwrap();
    for (alive, dead) in
        [([255; 4], [0; 4]), ([255; 4], [255, 255, 255, 0]), ([0, 0, 0, 255], [0; 4])]
    {
        let picture = image::RgbaImage::from_fn(3, 3, |x, y| {
            if glider[(x, 2 - y)] { alive } else { dead }.into()
        });
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        assert_eq!(read(png.into_inner(), size).as_ref(), Ok(&glider));
    }
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    for (text, cause) in [
        ("x = 3, y = 1, rule = B36/S23\n3o!", "the rule is B36/S23"),
        ("x = 3, y = 1, rule = 3/23\n3o!", "the rule is 3/23"),
        ("x = 3, y = 1, rule = LifeHistory\n3A!", "LifeHistory"),
        ("#r 23/36\nx = 3, y = 1\n3o!", "23/36"),
        ("!Rule: HighLife\nOOO", "HighLife"),
        ("x = 3, y = 1, rule = B3/S23:P20,20\n3o!", "no torus"),
        ("x = 3, y = 1, rule = B3/S23:T30,20\n3o!", "--size 30x20"),
        ("x = 500, y = 2\n3o!", "500x2 cells, larger than the grid of 20x10"),
        ("x = 3, y = 1\n60000000o60000000$o!", "60000000x60000001 cells"),
        ("x = 3, y = 1\n99999999999999999999999o!", "line 2: a run reaches past the limit"),
        ("x = 3, y = 3\nbo$2bo$3", "cut short"),
        ("x = 3, y = 3\nbo$\n2bq!", "line 3: 'q'"),
        ("x = three\n3o!", "no header"),
        ("#Life 1.05\n#P 0 0\n***", "Life 1.05"),
        ("[M2] (golly 3.3)\n$$*$", "macrocell"),
        (" O\n..O\nOOO", "line 2: its cells do not line up"),
        ("Dear reader", "line 1: 'D'"),
        ("#C only this\n", "no pattern"),
        ("...\n...", "no cell is alive"),
    ] {
        let error = read(text, Size::new(20, 10)).unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("p.rle: ") && message.contains(cause), "{text}: {message}");
        assert_eq!(error.exit_status(), 2);
    }
}

/// Random cells that touch all four edges, so that they come back in the same place.
fn any_cells(random: &mut Rng) -> Grid<bool> {
    let (size, density) = (Size::new(random.u32(1..70), random.u32(1..30)), random.f64().powi(3));
    let corners = [(0, 0), (size.width - 1, size.height - 1)];
    Grid::from_fn(size, |x, y| corners.contains(&(x, y)) || random.f64() < density)
}

fn rows(cells: &Grid<bool>, dead: char, alive: char) -> Vec<String> {
    let letters = cells.map(|&cell| if cell { alive } else { dead });
    let rows = letters.values().rchunks(cells.size().width as usize).map(String::from_iter);
    rows.map(|row| row.trim_end_matches(dead).into()).collect()
}

/// With letter case, spaces and line breaks left to chance.
fn any_rle(cells: &Grid<bool>, random: &mut Rng) -> String {
    let letters = rows(cells, 'b', 'o').join("$") + "!";
    let runs = letters.as_bytes().chunk_by(|one, next| one == next).map(|run| match run {
        [letter] => char::from(*letter).to_string(),
        _ => format!("{}{}", run.len(), char::from(run[0])),
    });
    let mut text = format!("#N any\nx = {}, y = {}\n", cells.size().width, cells.size().height);
    for letter in runs.collect::<String>().chars() {
        text.push(if random.bool() { letter.to_ascii_uppercase() } else { letter });
        text.push_str([" ", "\n", "\t", "\n\n"].get(random.usize(..30)).unwrap_or(&""));
    }
    text
}

#[test]
fn any_cells_come_back_from_each_format() {
    let mut random = Rng::with_seed(7);
    for _ in 0..500 {
        let cells = any_cells(&mut random);
        let Size { width, height } = cells.size();
        for text in [any_rle(&cells, &mut random), rows(&cells, '.', 'O').join("\n")] {
            let text = if random.bool() { text.replace('\n', "\r\n") } else { text };
            let text = if random.bool() { format!("\u{feff}{text}") } else { text };
            assert_eq!(read(&text, cells.size()).as_ref(), Ok(&cells), "{text}");
            assert!(read(&text, Size::new(width - 1, height)).is_err(), "{text}");
        }
        let level = |x, y| [255 * u8::from(cells[(x, height - 1 - y)]); 3].into();
        let png = picture::encode_png(&Picture::from_fn(width, height, level));
        assert_eq!(read(png, cells.size()), Ok(cells));
    }
}

#[test]
fn damaged_files_are_read_or_refused() {
    let (mut random, mut refused) = (Rng::with_seed(8), 0);
    for _ in 0..5000 {
        let mut bytes = any_rle(&any_cells(&mut random), &mut random).into_bytes();
        for _ in 0..random.u8(1..6) {
            let at = random.usize(..bytes.len().min(60));
            bytes[at] = *random.choice(b"0999$!#=,:xyob.\n\xff\xc3\0").unwrap();
        }
        match read(&bytes, Size::new(80, 40)) {
            Ok(cells) => assert!(cells.values().contains(&true)),
            Err(error) => refused += u32::from(error.to_string().starts_with("p.rle: ")),
        }
    }
    assert!((500..4900).contains(&refused), "{refused}");
}

#[test]
fn the_soup_follows_its_density_and_its_seed() {
    let gpu = gpu();
    let request = |seed, density: f64| Request {
        seed: Some(seed),
        ..scene("life", "state", 200, 200).with("start", "soup").with("density", density)
    };
    let soup = |request: Request| live_cells(&player(&gpu, &request));
    for (density, counts) in [(0.0, 0..1), (0.2, 7700..8300), (1.0, 40_000..40_001)] {
        assert!(counts.contains(&soup(request(1, density)).len()), "{density}");
    }
    assert_ne!(soup(request(1, 0.5)), soup(request(2, 0.5)));
    assert_eq!(soup(player(&gpu, &request(2, 0.5)).request()), soup(request(2, 0.5)));
}
