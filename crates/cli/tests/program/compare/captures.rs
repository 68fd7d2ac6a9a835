//! `compare --against` and `diff`, on pictures as people really save them.

use std::io::Cursor;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{DynamicImage, ImageFormat};
use retro_gles::compare::{self, Capture, CaseResult, Status};
use retro_gles::{Gpu, Picture, Request, picture, render};

use crate::support::{ROOT, Sandbox, draw, gpu, scene};

const DRAWS: &str =
    "0.11,0.52,0.93,0.34,0.75,0.16,0.57,0.98,0.39,0.7,0.21,0.62,0.03,0.44,0.85,0.26";
const LIFE: &str = "life --random 0.5,0.25,0.75";

fn recorded(name: &str) -> Picture {
    compare::cases().iter().find(|case| case.name == name).unwrap().picture().unwrap()
}

fn holding(picture: &Picture) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", picture::encode_png(picture));
    sandbox
}

fn holding_fixture(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", std::fs::read(format!("{ROOT}/tests/captures/{name}")).unwrap());
    sandbox
}

#[test]
fn chromiums_screenshots_pass_at_scale_1_and_2() {
    let mesh = format!("perlin_mesh --random {DRAWS} --frames 77");
    for (file, scene) in [("sdf", "sdf"), ("mesh", &mesh)] {
        for (scale, crop) in [(1, "320x240+23+64"), (2, "640x480+46+128")] {
            let sandbox = holding_fixture(&format!("{file}-{scale}x.png"));
            let compare = format!("compare {scene} --size 320x240 --scale {scale} --against a.png");
            sandbox.run(&format!("{compare} --crop")).expect(0, &[crop]);
            sandbox.run(&format!("{compare} --crop {crop}")).expect(0, &[]);
            sandbox.run(&compare).expect(1, &[]);
        }
    }
    let sandbox = holding_fixture("sdf-2x.png");
    sandbox.run("compare sdf --size 320x240 --against a.png --crop").expect(0, &["retina"]);
    sandbox
        .run("compare sdf --size 320x240 --against a.png --crop --set offset=0.02")
        .expect(1, &[]);
    sandbox.run("compare sdf --against a.png --crop 900,0,5,5").expect(2, &["outside"]);
}

#[test]
fn every_kind_of_png_gives_the_same_result() {
    let plain = DynamicImage::from(recorded("landscape-diffuse"));
    let result = |sandbox: &Sandbox| {
        sandbox.run("compare landscape --scene diffuse --against a.png").expect(0, &[]).stdout
    };
    let expected = result(&holding(&plain.to_rgb8()));
    let kinds: [DynamicImage; 5] = [
        plain.to_rgba8().into(),
        plain.to_rgb16().into(),
        plain.to_rgba16().into(),
        plain.to_luma8().into(),
        plain.to_luma_alpha16().into(),
    ];
    for kind in kinds {
        let (sandbox, mut bytes) = (Sandbox::new(), Cursor::new(Vec::new()));
        kind.write_to(&mut bytes, ImageFormat::Png).unwrap();
        sandbox.write("a.png", bytes.into_inner());
        assert_eq!(result(&sandbox), expected, "{:?}", kind.color());
    }
    assert_eq!(result(&holding_fixture("diffuse-palette-interlaced.png")), expected);
}

#[test]
fn a_transparent_canvas_is_taken_over_a_white_page() {
    let mut canvas = DynamicImage::from(recorded("perlin_mesh-1")).into_rgba8();
    canvas.pixels_mut().filter(|pixel| pixel.0 == [255; 4]).for_each(|pixel| pixel.0 = [0; 4]);
    let sandbox = Sandbox::new();
    canvas.save(sandbox.path("a.png")).unwrap();
    sandbox.run(&format!("compare perlin_mesh --random {DRAWS} --against a.png")).expect(0, &[]);
}

#[test]
fn a_jpeg_or_a_rescaled_capture_is_compared_loosely_and_can_still_fail() {
    let sandbox = Sandbox::new();
    let mut jpeg = Vec::new();
    recorded("life-fire-1x")
        .write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 75))
        .unwrap();
    sandbox.write("a.jpg", jpeg);
    sandbox
        .run(&format!("compare {LIFE} --frames 30 --against a.jpg"))
        .expect(0, &["looser metric", "JPEG"]);
    sandbox.run(&format!("compare {LIFE} --frames 36 --against a.jpg")).expect(1, &[]);

    // As the notebook's page squeezes its canvas.
    let sandbox = holding(&resize(&recorded("origami-1"), 240, 123, FilterType::Triangle));
    sandbox
        .run("compare origami --size 480x272 --against a.png")
        .expect(0, &["rescaled from 480x272 to 240x123"]);
    sandbox.run("compare origami --size 480x272 --time 1.5 --against a.png").expect(1, &[]);
}

#[test]
fn find_gives_the_frame_or_the_time() {
    holding(&recorded("life-fire-1x"))
        .run(&format!("compare {LIFE} --against a.png --find"))
        .expect(0, &["frame 30"]);
    holding(&recorded("labyrinth-maze-100"))
        .run("compare labyrinth --against a.png --find")
        .expect(0, &["frame 100"]);
    let sandbox = Sandbox::new();
    sandbox.run("run origami --size 300x170 --time 3.4567 --out a.png").expect(0, &[]);
    sandbox.run("compare origami --against a.png --find --frames 300").expect(0, &["time 3.456"]);
    let find = format!(
        "compare perlin_mesh --random {DRAWS} --size 320x240 --against a.png --crop --find --frames 100"
    );
    holding_fixture("mesh-1x.png").run(&find).expect(0, &["frame 77", "320x240+23+64"]);
}

/// A labyrinth of 480x150 points, on a random field of its own.
fn on_other_noise(gpu: &Gpu, random: &mut Rng, name: &str, frames: u32) -> Picture {
    let field = Picture::from_fn(160, 50, |_, _| [random.u8(..128), random.u8(..), 0].into());
    let request = Request { frames: Some(frames), ..scene("labyrinth", name, 480, 150) };
    let settings = request.with("noise", "n.png").check_with(&|_| Ok(picture::encode_png(&field)));
    render(gpu, &settings.unwrap()).unwrap()
}

fn maze_verdict(gpu: &Gpu, name: &str, frames: u32, canvas: &Picture) -> CaseResult {
    let request = Request { frames: Some(frames), ..scene("labyrinth", name, 480, 150) };
    let capture = Capture::decode("a.png", &picture::encode_png(canvas)).unwrap();
    capture.compare(gpu, &request.check().unwrap(), true).unwrap().result
}

#[test]
fn a_maze_on_any_other_noise_is_inconclusive() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(3));
    for name in ["maze", "tunable", "random-field", "random-growth", "grid", "blue-field"] {
        for frames in [1, 2, 9, 40, 130, 199, 450, 601] {
            let mut canvas = on_other_noise(&gpu, &mut random, name, frames);
            if random.bool() {
                canvas = resize(&canvas, 960, 300, FilterType::Triangle);
            }
            let result = maze_verdict(&gpu, name, frames, &canvas);
            assert_eq!(result.status, Status::Inconclusive, "{name} {frames}: {}", result.detail());
        }
    }
    let sandbox = Sandbox::new();
    sandbox
        .run("run labyrinth --size 480x150 --frames 80 --set noise=shader --out a.png")
        .expect(0, &[]);
    for moment in ["--frames 80", "--find"] {
        sandbox
            .run(&format!("compare labyrinth {moment} --against a.png --report out"))
            .expect(0, &["1 Inconclusive", "another random field"]);
        assert!(
            std::fs::read_to_string(sandbox.path("out/junit.xml")).unwrap().contains("<skipped")
        );
    }
}

#[test]
fn a_maze_on_other_noise_fails_for_whatever_noise_does_not_explain() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(4));
    let right = on_other_noise(&gpu, &mut random, "tunable", 150);
    let changed = |change: &dyn Fn((u32, u32), [u8; 3]) -> [u8; 3]| {
        Picture::from_fn(480, 150, |x, y| change((x / 3, (149 - y) / 3), right[(x, y)].0).into())
    };
    let wall_at =
        |cell| changed(&|at, [red, green, blue]| [if at == cell { 255 } else { red }, green, blue]);
    let mut speck = right.clone();
    speck[(0, 0)][1] ^= 64;
    for (canvas, flaw) in [
        (wall_at((1, 1)), "off the grid"),
        (wall_at((6, 6)), "not joined"),
        (changed(&|_, [_, green, blue]| [0, green, blue]), "is no wall"),
        (changed(&|_, [red, green, _]| [red, green, 0]), "the blue of"),
        (changed(&|_, [red, green, blue]| [red, green.max(40), blue]), "the green of"),
        (
            changed(&|at, [red, green, blue]| {
                [red, if at.0 < 40 { green / 2 } else { green }, blue]
            }),
            "the green of",
        ),
        (changed(&|_, [red, green, blue]| [red, green & !1, blue]), "no even noise"),
        (speck, "flat cells"),
        (on_other_noise(&gpu, &mut random, "grid", 150), "flat cells"),
        (on_other_noise(&gpu, &mut random, "tunable", 20), "wall cells"),
        (resize(&right, 400, 125, FilterType::Triangle), "not rescaled"),
        // On our own noise there is a right answer.
        (
            draw(&gpu, &Request { frames: Some(149), ..scene("labyrinth", "tunable", 480, 150) }),
            "keeps the rule",
        ),
    ] {
        let result = maze_verdict(&gpu, "tunable", 150, &canvas);
        assert!(
            result.status == Status::Fail && result.detail().contains(flaw),
            "{flaw}: {}",
            result.detail()
        );
    }
    assert!(maze_verdict(&gpu, "tunable", 30, &right).detail().contains("wall cells"));
}

#[test]
fn the_terrains_strip_is_named_and_must_be_grey_with_the_right_mean() {
    let compare = "compare landscape --scene terrain --against a.png";
    holding(&recorded("landscape-terrain")).run(compare).expect(0, &["masked from 35% to 45%"]);
    type Change = fn([u8; 3]) -> [u8; 3];
    let changes: [(_, Change); 4] = [
        (96..122, |[red, green, _]| [red, green, 0]),
        (96..122, |_| [0; 3]),
        (96..122, |pixel| pixel.map(|level| level.saturating_add(30))),
        (125..160, |pixel| pixel.map(|level| level ^ 16)),
    ];
    for (rows, change) in changes {
        let mut picture = recorded("landscape-terrain");
        let within = picture.enumerate_pixels_mut().filter(|(x, y, _)| *x < 90 && rows.contains(y));
        within.for_each(|(.., pixel)| pixel.0 = change(pixel.0));
        holding(&picture).run(compare).expect(1, &[]);
    }
}

#[test]
fn a_dot_is_no_canvas() {
    let mut page = Picture::from_pixel(800, 600, [255; 3].into());
    image::imageops::replace(&mut page, &Picture::new(2, 2), 100, 100);
    let sandbox = holding(&page);
    for scene in [
        "landscape --scene terrain",
        "landscape --scene sphere --size 99x99",
        "perlin_mesh --size 320x240",
    ] {
        sandbox
            .run(&format!("compare {scene} --against a.png --crop"))
            .expect(2, &["no canvas found"]);
        sandbox
            .run(&format!("compare {scene} --against a.png --crop 2x2+100+100"))
            .expect(2, &["too small"]);
    }
}

#[test]
fn a_cut_jpeg_is_bad_input_and_one_with_a_tail_is_not() {
    let (sandbox, mut jpeg) = (Sandbox::new(), Vec::new());
    recorded("origami-1").write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 90)).unwrap();
    // A comment that holds an end marker, as a thumbnail does.
    jpeg.splice(2..2, [0xff, 0xfe, 0, 4, 0xff, 0xd9]);
    for length in [jpeg.len() / 2, jpeg.len() - 40] {
        sandbox.write("a.jpg", &jpeg[..length]);
        sandbox.run("compare origami --against a.jpg").expect(2, &["a.jpg", "cut short"]);
    }
    sandbox.write("a.jpg", [&jpeg[..], b"what a phone appends"].concat());
    sandbox.run("compare origami --against a.jpg").expect(0, &[]);
}

#[test]
fn a_huge_or_broken_picture_is_refused_before_it_is_decoded() {
    let sandbox = Sandbox::new();
    // The header of a PNG of 60000x60000 pixels, and the start of data that never comes.
    let header = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\xea\x60\0\0\xea\x60\x08\x02\0\0\0\x0f\xb0\xe2\x15\0\0\0\x10IDAT";
    sandbox.write("huge.png", header);
    sandbox.write("cut.png", &picture::encode_png(&recorded("origami-1"))[..9000]);
    sandbox
        .run("compare sdf --against huge.png")
        .expect(2, &["huge.png", "60000x60000", "memory cap"]);
    sandbox.run("diff cut.png cut.png").expect(2, &["cut.png"]);
    sandbox.run("diff missing.png cut.png").expect(2, &["missing.png"]);
}

#[test]
fn diff_takes_a_threshold_and_a_budget() {
    let original = recorded("origami-1");
    let sandbox = holding(&original);
    let mut changed = original.clone();
    changed.pixels_mut().step_by(50).for_each(|pixel| pixel[0] ^= 4);
    sandbox.write("b.png", picture::encode_png(&changed));
    sandbox.write("small.png", picture::encode_png(&Picture::new(2, 2)));
    sandbox.run("diff a.png a.png").expect(0, &["identical"]);
    for (options, status) in [
        ("", 1),
        ("--threshold 3", 1),
        ("--threshold 4", 0),
        ("--max-outliers 1.9", 1),
        ("--max-outliers 2.1", 0),
    ] {
        sandbox.run(&format!("diff a.png b.png {options}")).expect(status, &["worst 4"]);
    }
    sandbox.run("diff a.png small.png").expect(1, &["480x272 and 2x2"]);
}
