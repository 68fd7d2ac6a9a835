//! The two paths draw one picture, at seeded random sizes, scales, parameters and frames.

use fastrand::Rng;
use retro_gles::compare::{self, Tolerance};
use retro_gles::settings::{Kind, Path, Precision};
use retro_gles::{Gpu, Picture, Request, demos};

use crate::support::{as_software_and_hardware, draw, gpu, scene};

/// One of the named scenes, with everything else left to chance.
fn any_request(random: &mut Rng, demo: &str, names: &[&str], longest: u32) -> Request {
    let name = *random.choice(names).unwrap();
    let mut side =
        || if random.u8(..8) == 0 { random.u32(1..8) } else { random.u32(longest / 3..longest) };
    let mut request = Request { precision: Precision::High, ..scene(demo, name, side(), side()) };
    request.scale = random.choice([1.0, 1.0, 1.5, 2.0, 3.0, 1.37, 0.6]);
    request.seed = Some(random.u64(..));
    let scene =
        demos::scenes().iter().find(|scene| scene.demo == demo && scene.name == name).unwrap();
    for parameter in
        scene.parameters.iter().filter(|parameter| !["noise", "zoom"].contains(&&*parameter.name))
    {
        let value = match parameter.kind {
            Kind::Number { min, max, step } => {
                (min + step * (random.f64() * (max - min) / step).floor()).to_string()
            }
            Kind::Whole { min, max } => random.i32(min..=max).to_string(),
            Kind::Switch => random.bool().to_string(),
            Kind::Choice { options, .. } => random.choice(options).unwrap().to_string(),
            Kind::Numbers(_) => unreachable!("only a shader file has these"),
        };
        request = request.with(&parameter.name, value);
    }
    request
}

/// Returns the picture, once both paths have drawn it within `tolerance`.
fn agreed(gpu: &Gpu, request: &Request, tolerance: &Tolerance) -> Picture {
    let faithful = draw(gpu, &Request { path: Path::Faithful, ..request.clone() });
    let distance = compare::measure(&faithful, &draw(gpu, request), tolerance).unwrap();
    assert!(distance.passes(), "{}: {distance}", request.command());
    faithful
}

fn tolerance_of(case: &str) -> Tolerance {
    Tolerance::of(
        &compare::cases().iter().find(|found| found.name == case).unwrap().request.check().unwrap(),
    )
}

#[test]
fn life() {
    let (gpus, mut random, mut lived) = (as_software_and_hardware(), Rng::with_seed(2), 0);
    for gpu in gpus.iter().cycle().take(60) {
        let mut request = any_request(&mut random, "life", &["state", "state", "fire"], 150);
        request.frames = Some(random.u32(1..200));
        let raw = request.scene.as_deref() == Some("state");
        let picture = agreed(
            gpu,
            &request,
            &tolerance_of(if raw { "life-state-odd" } else { "life-fire-1x" }),
        );
        lived += u32::from(picture.pixels().any(|pixel| pixel[1] > 160));
    }
    assert!(lived >= 38, "something lived in only {lived} of 60");
}

fn labyrinths(seed: u64, count: u32, longest: u32) {
    let (gpu, mut random, mut grew) = (gpu(), Rng::with_seed(seed), 0);
    let names =
        ["tunable", "tunable", "tunable", "maze", "flood", "random-growth", "grid", "blue-field"];
    for round in 0..count {
        // Every third one is smaller, and runs past a restart.
        let restarts = round % 3 == 0;
        let mut request = any_request(
            &mut random,
            "labyrinth",
            &names,
            if restarts { longest / 2 } else { longest },
        );
        let walls = |picture: Picture| picture.pixels().filter(|pixel| pixel[0] == 255).count();
        let at_first = walls(draw(&gpu, &request));
        request.frames = Some(random.u32(21..90) + 600 * u32::from(restarts));
        grew += u32::from(
            walls(agreed(&gpu, &request, &tolerance_of("labyrinth-maze-100"))) > at_first,
        );
    }
    assert!(3 * grew >= 2 * count, "only {grew} of {count} grew");
}

#[test]
fn labyrinth() {
    labyrinths(3, 15, 100);
}

#[test]
#[ignore = "slow"]
fn many_labyrinths() {
    labyrinths(4, 90, 160);
}

#[test]
fn smooth_scenes() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(5));
    let shapes = ["misterio", "circle", "box", "box-and-circle", "circle-minus-box"];
    for (demo, names, case, count) in [
        ("sdf", &shapes[..], "sdf-box-rainbow", 12),
        ("origami", &["origami"], "origami-1", 4),
        ("landscape", &["noise", "sphere", "diffuse"], "landscape-diffuse", 8),
        ("landscape", &["fbm"], "landscape-fbm", 4),
        ("landscape", &["terrain"], "landscape-terrain", 3),
    ] {
        let mut colourful = 0;
        for _ in 0..count {
            let mut request = any_request(&mut random, demo, names, 400);
            // Budgets in percent need enough pixels to be a percentage of.
            request.size =
                request.size.map(|size| retro_gles::Size::new(200 + size.width, 200 + size.height));
            request.time = Some(100.0 * random.f64());
            let picture = agreed(&gpu, &request, &tolerance_of(case));
            colourful += u32::from(picture.pixels().any(|pixel| *pixel != picture[(0, 0)]));
        }
        assert!(2 * colourful > count, "{names:?}");
    }
}

#[test]
fn nine_octaves_differ_only_by_the_faithful_normals_rounding() {
    // At the finest octave, a normal's step is a few dozen of the smallest steps that a float has.
    let rounding = Tolerance { levels: [16; 3], outliers: 1.0, ..Tolerance::EXACT };
    let picture = agreed(&gpu(), &scene("landscape", "fbm-octaves", 417, 233), &rounding);
    assert!(
        picture.pixels().any(|pixel| pixel[0] > 200) && picture.pixels().any(|pixel| pixel[0] == 0)
    );
}

#[test]
fn the_mesh() {
    // The two matrices round differently, which may move a vertex across a pixel's centre.
    let rounding =
        Tolerance { levels: [1; 3], moved_edges: 0.01, outliers: 0.001, ..Tolerance::EXACT };
    for gpu in as_software_and_hardware() {
        let mut random = Rng::with_seed(6);
        for _ in 0..30 {
            let request = Request {
                frames: Some(random.u32(1..700)),
                seed: Some(random.u64(..)),
                ..Request::new("perlin_mesh")
            };
            assert!(agreed(&gpu, &request, &rounding).pixels().any(|pixel| pixel[0] < 100));
        }
    }
}

#[test]
fn fewer_triangles_move_no_pixel_of_the_mesh_by_over_a_level() {
    let (gpus, mut random, mut shown) = (as_software_and_hardware(), Rng::with_seed(7), 0);
    let a_level = Tolerance { levels: [1; 3], ..Tolerance::EXACT };
    for round in 0..60 {
        let mut request = any_request(&mut random, "perlin_mesh", &["mesh"], 700)
            .with("zoom", random.choice([0.25, 1.0, 1.0, 2.0, 8.0]).unwrap());
        if round % 5 == 0 {
            request = request.with("tilt", random.choice([1, 90]).unwrap());
        }
        let [few, all] = gpus.each_ref().map(|gpu| draw(gpu, &request));
        let distance = compare::measure(&all, &few, &a_level).unwrap();
        assert!(distance.passes(), "{}: {distance}", request.command());
        shown += u32::from(all.pixels().any(|pixel| pixel[0] < 100));
    }
    assert!(shown >= 45, "the sheet showed in only {shown} of 60");
}

#[test]
fn every_scene_draws_in_any_shape() {
    let gpu = gpu();
    for found in demos::scenes() {
        for (width, height) in [(1, 1), (700, 3), (2, 500), (400, 90)] {
            let picture = draw(&gpu, &scene(&found.demo, &found.name, width, height));
            assert_eq!(picture.dimensions(), (width, height));
        }
    }
}
