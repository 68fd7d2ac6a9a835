//! The labyrinth, away from the recorded sizes.

use retro_gles::settings::{Path, Precision};
use retro_gles::{Picture, Request};

use crate::support::{draw, gpu, player, scene};

fn walls(picture: &Picture) -> usize {
    picture.pixels().filter(|pixel| pixel[0] == 255).count()
}

#[test]
fn it_grows_at_every_size() {
    let gpu = gpu();
    // Forty-eight widths and heights put the start at every place in the grid's pattern.
    let sweep = (0..48).map(|step| (96 + step, 143 - step * 7 % 48));
    for (width, height) in sweep.chain([(1024, 600), (1600, 900), (3840, 2160), (40, 40), (400, 7)])
    {
        for name in ["maze", "tunable", "grid", "blue-field", "random-growth", "flood"] {
            let mut player = player(&gpu, &scene("labyrinth", name, width, height));
            let mut walls_after = |frames| {
                player.advance(frames).unwrap();
                player
                    .state()
                    .unwrap()
                    .unwrap()
                    .values()
                    .iter()
                    .filter(|cell| cell[0] == 255)
                    .count()
            };
            let (start, later) = (walls_after(1), walls_after(20));
            assert!(
                0 < start && start < later,
                "{name} at {width}x{height}: {start} walls, then {later}"
            );
        }
    }
}

#[test]
fn the_still_scenes_always_have_a_seed() {
    let gpu = gpu();
    for (width, height) in [(1, 1), (110, 110), (109, 71), (1024, 600)] {
        for name in ["seed", "random-field"] {
            assert!(
                walls(&draw(&gpu, &scene("labyrinth", name, width, height))) > 0,
                "{name} {width}x{height}"
            );
        }
    }
}

#[test]
fn scenes_that_are_mostly_cleared_lose_no_wall() {
    let (gpu, mut random) = (gpu(), fastrand::Rng::with_seed(8));
    for _ in 0..25 {
        let name = *random.choice(&["seed", "flood", "flood"]).unwrap();
        let mut request = scene("labyrinth", name, random.u32(1..330), random.u32(1..330));
        request.scale = random.choice([1.0, 1.5, 2.0, 1.37, 0.6, 0.25]);
        let mut players = [Path::Fast, Path::Faithful]
            .map(|path| player(&gpu, &Request { path, ..request.clone() }));
        for round in 0..17 {
            let [fast, faithful] = players.each_mut().map(|player| {
                player.advance(20).unwrap();
                if round == 12 {
                    let red = player.state().unwrap().unwrap().map(|_| [255, 0, 0, 255]);
                    player.restore(&red).unwrap();
                }
                player.picture().unwrap()
            });
            assert!(fast == faithful, "{} in round {round}", request.command());
        }
    }
}

#[test]
fn a_larger_scale_shows_the_same_picture() {
    let gpu = gpu();
    let request = Request { frames: Some(40), ..scene("labyrinth", "maze", 200, 101) };
    let (plain, doubled) =
        (draw(&gpu, &request), draw(&gpu, &Request { scale: Some(2.0), ..request }));
    assert!(doubled == Picture::from_fn(400, 202, |x, y| plain[(x / 2, y / 2)]));
}

#[test]
fn the_fast_path_keeps_the_rule_to_the_last_bit_even_in_half_floats() {
    let gpu = gpu();
    // In the first two, many greens fall exactly between two levels.
    for (coeff, rad1, rad2) in [(5.0, 2, 3), (9.0, 1, 1), (0.3, 10, 10), (0.0, 8, 2), (4.5, 3, 9)] {
        for precision in [Precision::High, Precision::Medium] {
            let request = Request { precision, ..scene("labyrinth", "tunable", 211, 160) };
            let mut player =
                player(&gpu, &request.with("coeff", coeff).with("rad1", rad1).with("rad2", rad2));
            player.advance(150).unwrap();
            for _ in 0..3 {
                let expected = player.expected_after(&player.state().unwrap().unwrap());
                player.step();
                assert!(player.state().unwrap() == expected, "{coeff} {rad1} {rad2} {precision}");
            }
        }
    }
}

#[test]
fn half_floats_give_the_same_picture_up_to_1024_a_side() {
    let gpu = gpu();
    for (name, width, height) in
        [("maze", 1024, 1024), ("tunable", 1023, 1000), ("blue-field", 1024, 999)]
    {
        let request = Request { frames: Some(120), ..scene("labyrinth", name, width, height) };
        let half = Request { precision: Precision::Medium, ..request.clone() };
        assert!(draw(&gpu, &half) == draw(&gpu, &request), "{name}");
    }
}

#[test]
fn the_shaders_own_noise_is_the_same_on_both_paths() {
    let gpu = gpu();
    let host = Request { frames: Some(30), ..scene("labyrinth", "random-growth", 300, 200) };
    let fast = host.clone().with("noise", "shader");
    let picture = draw(&gpu, &fast);
    assert!(picture == draw(&gpu, &Request { path: Path::Faithful, ..fast }));
    assert!(picture != draw(&gpu, &host));
}
