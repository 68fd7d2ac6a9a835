//! Captures of every scene, spoiled at random, never pass. Unspoiled, they do, however they are saved.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::imageops::{FilterType, replace, resize};
use image::{ImageEncoder, Rgb};
use retro_gles::compare::{Capture, Crop, Status, Tolerance};
use retro_gles::demos::{self, Scene};
use retro_gles::{Gpu, Picture, Request, Size, picture};

use crate::support::{draw, gpu, scene};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Saved {
    Png,
    Jpeg,
    SharpRetina,
    StretchedRetina,
    DisplayP3,
}
const EACH_WAY: [Saved; 5] =
    [Saved::Png, Saved::Jpeg, Saved::SharpRetina, Saved::StretchedRetina, Saved::DisplayP3];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spoil {
    Block,
    Blank,
    WrongFrame,
    LostBits,
    Noise,
    HalfResolution,
}
const EACH_SPOIL: [Spoil; 6] = [
    Spoil::Block,
    Spoil::Blank,
    Spoil::WrongFrame,
    Spoil::LostBits,
    Spoil::Noise,
    Spoil::HalfResolution,
];

/// A scene that is under way, at any size.
fn any_request(random: &mut Rng, found: &Scene, saved: Saved) -> Request {
    let request = scene(&found.demo, &found.name, random.u32(140..200), random.u32(90..130));
    Request {
        frames: found.animated.then(|| random.u32(22..50)),
        scale: (saved == Saved::SharpRetina).then_some(2.0),
        seed: Some(random.u64(..)),
        ..request
    }
}

fn spoiled(gpu: &Gpu, random: &mut Rng, request: &Request, right: &Picture, how: Spoil) -> Picture {
    let (mut picture, (width, height)) = (right.clone(), right.dimensions());
    match how {
        Spoil::Block => {
            let side = random.u32(8..24) * request.scale.unwrap_or(1.0) as u32;
            let (x, y) = (random.u32(..width - side), random.u32(..height - side));
            // No scene has much magenta, and it is as bright as half of white.
            let block = Picture::from_pixel(side, side, Rgb([255, 0, 255]));
            replace(&mut picture, &block, x.into(), y.into());
        }
        Spoil::Blank => picture = Picture::from_pixel(width, height, right[(0, 0)]),
        Spoil::WrongFrame => {
            let frames = request.frames.map(|frames| frames + random.u32(20..40));
            picture = draw(gpu, &Request { frames, ..request.clone() });
        }
        Spoil::LostBits => picture.iter_mut().for_each(|level| *level &= 0xe0),
        Spoil::Noise => picture
            .iter_mut()
            .for_each(|level| *level = level.saturating_add_signed(random.i8(-12..=12))),
        Spoil::HalfResolution => {
            picture = Picture::from_fn(width, height, |x, y| right[(x & !1, y & !1)])
        }
    }
    picture
}

/// The file. `on_page` puts a page around the canvas.
fn saved_as(random: &mut Rng, canvas: &Picture, saved: Saved, on_page: bool) -> Vec<u8> {
    let mut picture = canvas.clone();
    if saved == Saved::StretchedRetina {
        picture = resize(canvas, 2 * canvas.width(), 2 * canvas.height(), FilterType::Triangle);
    }
    if on_page {
        let mut page =
            Picture::from_pixel(picture.width() + 90, picture.height() + 70, Rgb([130, 190, 250]));
        replace(&mut page, &picture, random.i64(3..80), random.i64(3..60));
        picture = page;
    }
    let mut bytes = Vec::new();
    match saved {
        Saved::Jpeg => picture
            .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, random.u8(80..96)))
            .unwrap(),
        Saved::DisplayP3 => {
            let mut encoder = PngEncoder::new(&mut bytes);
            encoder
                .set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap())
                .unwrap();
            picture.pixels_mut().for_each(|pixel| pixel.0 = in_display_p3(pixel.0));
            picture.write_with_encoder(encoder).unwrap();
        }
        _ => bytes = picture::encode_png(&picture),
    }
    bytes
}

/// By the two spaces' primaries, so that the test does not rest on the library that it tests.
fn in_display_p3(srgb: [u8; 3]) -> [u8; 3] {
    const MIXES: [[f32; 3]; 3] =
        [[0.8225, 0.1775, 0.0], [0.0332, 0.9668, 0.0], [0.0171, 0.0724, 0.9105]];
    let linear = srgb.map(|level| match f32::from(level) / 255.0 {
        coded @ ..=0.04045 => coded / 12.92,
        coded => ((coded + 0.055) / 1.055).powf(2.4),
    });
    let coded = MIXES.map(|mix| match (0..3).map(|at| mix[at] * linear[at]).sum::<f32>() {
        light @ ..=0.0031308 => 12.92 * light,
        light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    });
    coded.map(|coded| (255.0 * coded).round() as u8)
}

/// What `compare --against` says of `canvas`, with or without `--size` and `--crop`.
fn verdict(
    gpu: &Gpu,
    random: &mut Rng,
    request: &Request,
    canvas: &Picture,
    saved: Saved,
) -> Result<String, String> {
    let (has_size, has_crop) = (random.bool(), random.bool());
    let mut capture = Capture::decode("a", &saved_as(random, canvas, saved, has_crop)).unwrap();
    capture.crop = has_crop.then_some(Crop::Auto);
    let mut asked = request.clone();
    asked.size = asked.size.filter(|_| has_size);
    if saved == Saved::StretchedRetina {
        asked.scale = Some(2.0);
    }
    let about = format!("{} as {saved:?}, crop {has_crop}", asked.command());
    match capture.compare(gpu, &asked.check().unwrap(), has_size).map(|trial| trial.result) {
        Ok(result) if result.status.is_failure() => Err(format!("{about}: {}", result.detail())),
        Ok(result) => Ok(format!("{about}: {}: {}", result.status, result.detail())),
        Err(refusal) => Err(format!("{about}: {refusal}")),
    }
}

fn holds_for_every_scene(seed: u64, rounds: usize) {
    let (gpu, mut random, mut wrong, mut tried) = (gpu(), Rng::with_seed(seed), Vec::new(), [0; 6]);
    for found in demos::scenes().iter().cycle().take(rounds * demos::scenes().len()) {
        for saved in EACH_WAY {
            let request = any_request(&mut random, found, saved);
            let right = draw(&gpu, &request);
            match verdict(&gpu, &mut random, &request, &right, saved) {
                Ok(said) if said.contains(&format!(": {}:", Status::Pass)) => {}
                Ok(said) | Err(said) => wrong.push(format!("unspoiled, {said}")),
            }
            let mut spoils = match saved {
                Saved::Png => EACH_SPOIL.to_vec(),
                // A JPEG loses bits and detail by itself.
                Saved::Jpeg => vec![EACH_SPOIL[random.usize(..2)]],
                _ => vec![EACH_SPOIL[random.usize(..5)]],
            };
            spoils.retain(|&how| how != Spoil::WrongFrame || found.animated);
            for how in spoils {
                let canvas = spoiled(&gpu, &mut random, &request, &right, how);
                // Halving cells of even size, for one, changes nothing.
                if canvas != right {
                    tried[how as usize] += 1;
                    wrong.extend(
                        verdict(&gpu, &mut random, &request, &canvas, saved)
                            .map(|said| format!("{how:?}, {said}")),
                    );
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(tried.iter().all(|&count| count >= 10), "{tried:?}");
}

#[test]
fn no_spoiled_capture_passes_and_every_unspoiled_one_does() {
    holds_for_every_scene(13, 1);
}

#[test]
#[ignore = "slow"]
fn nor_in_many_more() {
    holds_for_every_scene(14, 6);
}

#[test]
fn a_small_block_fails_in_a_picture_whose_budget_would_hold_it() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(15));
    let request = Request { size: Some(Size::new(1600, 900)), ..Request::new("origami") };
    let (settings, right) = (request.check().unwrap(), draw(&gpu, &request));
    let mut canvas = right.clone();
    replace(&mut canvas, &Picture::from_pixel(8, 8, Rgb([255, 0, 255])), 100, 100);
    let distance =
        retro_gles::compare::measure(&right, &canvas, &Tolerance::of(&settings)).unwrap();
    assert!(distance.outliers < distance.tolerance.outliers && !distance.passes());
    assert!(verdict(&gpu, &mut random, &request, &canvas, Saved::Jpeg).is_err());

    let mut canvas = right;
    replace(&mut canvas, &Picture::from_pixel(100, 1, Rgb([255, 0, 255])), 100, 100);
    assert!(verdict(&gpu, &mut random, &request, &canvas, Saved::Png).is_err());
}

#[test]
fn a_glider_counts_however_the_capture_was_saved() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(16));
    let glider = |frames| {
        let request = Request { frames: Some(frames), ..scene("life", "state", 400, 300) };
        request.with("start", "g.rle").check_with(&|_| Ok("bo$2bo$3o!".into())).unwrap()
    };
    let [right, later] = [4, 60].map(|frames| retro_gles::render(&gpu, &glider(frames)).unwrap());
    for (canvas, status) in
        [(right, Status::Pass), (later, Status::Fail), (Picture::new(400, 300), Status::Fail)]
    {
        let squeezed = picture::encode_png(&resize(&canvas, 330, 250, FilterType::Triangle));
        for bytes in [Saved::Jpeg, Saved::StretchedRetina]
            .map(|saved| saved_as(&mut random, &canvas, saved, false))
            .into_iter()
            .chain([squeezed])
        {
            let result = Capture::decode("a", &bytes)
                .unwrap()
                .compare(&gpu, &glider(4), true)
                .unwrap()
                .result;
            assert_eq!(result.status, status, "{}", result.detail());
        }
    }
}
