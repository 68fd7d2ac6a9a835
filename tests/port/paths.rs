//! The two paths draw one picture, at seeded random sizes, scales, parameters and frames.

use fastrand::Rng;
use retro_gles::compare::{self, Tolerance};
use retro_gles::demos::Scene;
use retro_gles::settings::{Kind, Path, Precision};
use retro_gles::{Gpu, Picture, Profile, Request, Size, demos};

use crate::support::{as_software_and_hardware, draw, gpu, player, scene};

fn scenes_of(demo: &str) -> Vec<&'static Scene> {
    demos::scenes().iter().filter(|scene| scene.demo == demo).collect()
}

/// That scene, with everything else left to chance.
fn any_request(random: &mut Rng, found: &Scene, longest: u32) -> Request {
    let mut side =
        || if random.u8(..8) == 0 { random.u32(1..8) } else { random.u32(longest / 3..longest) };
    let mut request =
        Request { precision: Precision::High, ..scene(&found.demo, &found.name, side(), side()) };
    request.scale = random.choice([1.0, 1.0, 1.5, 2.0, 3.0, 1.37, 0.6]);
    request.seed = Some(random.u64(..));
    for parameter in
        found.parameters.iter().filter(|parameter| !["noise", "zoom"].contains(&&*parameter.name))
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

/// What the scene declares.
fn tolerance_of(request: &Request) -> Tolerance {
    // Its steep slopes graze the light, where the sRGB curve turns a rounding error into levels.
    if request.scene.as_deref() == Some("fbm-octaves") {
        return Tolerance { levels: [8; 3], outliers: 0.02, ..Tolerance::EXACT };
    }
    Tolerance::of(&request.check().unwrap())
}

#[test]
fn every_scene() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(5));
    for found in demos::scenes() {
        let mut colourful = 0;
        for with_defaults in [true, false] {
            let mut request = any_request(&mut random, found, 150);
            request.set.retain(|_, _| !with_defaults);
            // Budgets in percent need enough pixels to be a percentage of.
            request.size = request.size.map(|size| Size::new(200 + size.width, 200 + size.height));
            request.time = Some(100.0 * random.f64());
            request.frames = Some(random.u32(1..5));
            let picture = agreed(&gpu, &request, &tolerance_of(&request));
            colourful += u32::from(picture.pixels().any(|pixel| *pixel != picture[(0, 0)]));
        }
        assert!(colourful > 0, "{} was blank", found.id());
    }
}

#[test]
fn life_over_many_frames() {
    let (gpus, mut random, mut lived) = (as_software_and_hardware(), Rng::with_seed(2), 0);
    for gpu in gpus.iter().cycle().take(60) {
        let found = random.choice(scenes_of("life")).unwrap();
        let mut request = any_request(&mut random, found, 150);
        request.frames = Some(random.u32(1..200));
        let picture = agreed(gpu, &request, &tolerance_of(&request));
        lived += u32::from(picture.pixels().any(|pixel| pixel[1] > 160));
    }
    assert!(lived >= 38, "something lived in only {lived} of 60");
}

fn labyrinths(seed: u64, count: u32, longest: u32) {
    let (gpu, mut random, mut grew) = (gpu(), Rng::with_seed(seed), 0);
    let mut growing = scenes_of("labyrinth");
    growing.retain(|found| {
        player(&gpu, &scene(&found.demo, &found.name, 9, 9)).state().unwrap().is_some()
    });
    growing.retain(|found| found.animated);
    for round in 0..count {
        // Every third one is smaller, and runs past a restart.
        let restarts = round % 3 == 0;
        let found = random.choice(&growing).unwrap();
        let mut request =
            any_request(&mut random, found, if restarts { longest / 2 } else { longest });
        let walls = |picture: Picture| picture.pixels().filter(|pixel| pixel[0] == 255).count();
        let at_first = walls(draw(&gpu, &request));
        request.frames = Some(random.u32(21..90) + 600 * u32::from(restarts));
        grew += u32::from(walls(agreed(&gpu, &request, &tolerance_of(&request))) > at_first);
    }
    assert!(3 * grew >= 2 * count, "only {grew} of {count} grew");
}

#[test]
fn labyrinths_over_many_frames() {
    labyrinths(3, 15, 100);
}

#[test]
#[ignore = "slow"]
fn many_labyrinths() {
    labyrinths(4, 90, 160);
}

#[test]
fn labyrinths_start_alike_at_every_size() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(9));
    for found in scenes_of("labyrinth") {
        for longest in [12, 30, 60, 60, 200, 200] {
            let request =
                scene(&found.demo, &found.name, random.u32(1..longest), random.u32(1..longest));
            agreed(&gpu, &request, &Tolerance::EXACT);
        }
    }
}

#[test]
fn nine_octaves_agree_with_their_loop_unrolled_or_kept() {
    let gpu = gpu();
    let mut capabilities = gpu.capabilities().clone();
    capabilities.is_small = true;
    let request = scene("landscape", "fbm-octaves", 480, 272);
    for gpu in [gpu.with_capabilities(capabilities), gpu] {
        let picture = agreed(&gpu, &request, &tolerance_of(&request));
        assert!(picture.pixels().any(|pixel| pixel[0] > 200));
        assert!(picture.pixels().any(|pixel| pixel[0] == 0));
    }
}

#[test]
fn under_emulation_the_real_gpu_chooses_no_variant() {
    let request =
        Request { emulate: Some(Profile::Sgx543), ..scene("perlin_mesh", "mesh", 400, 300) };
    let [software, hardware] = as_software_and_hardware();
    assert!(draw(&software, &request) == draw(&hardware, &request));
    let real = Request { emulate: None, ..request };
    assert!(draw(&software, &real) != draw(&hardware, &real));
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
        let mut request = any_request(&mut random, scenes_of("perlin_mesh")[0], 700)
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

#[test]
fn origami_on_its_coarse_grid() {
    let (gpu, mut random) = (gpu(), Rng::with_seed(8));
    for (width, height) in [(800, 448), (3, 700), (451, 997), (1280, 720), (1500, 1400)] {
        let request = Request {
            time: Some(19.0 * random.f64()),
            ..scene("origami", "origami", width, height)
        };
        agreed(&gpu, &request, &Tolerance { levels: [2; 3], ..Tolerance::EXACT });
    }
}
