//! The scenes that are there to play with, and the pointer, without a window.

use retro_gles::PointerEvent::{Moved, Pressed, Released, Scrolled};
use retro_gles::compare::{self, Tolerance};
use retro_gles::settings::{Path, Precision};
use retro_gles::{Button, Departure, Grid, Player, Request, picture};

use crate::life::{PATHS, live_cells};
use crate::support::{draw, gpu, player, scene};

const COVER: [u8; 3] = [36, 45, 69];

fn drag(player: &mut Player, from: [f32; 2], to: [f32; 2]) {
    for event in [Moved(from), Pressed(Button::Left), Moved(to), Released(Button::Left)] {
        player.point(event).unwrap();
    }
}

fn empty(name: &str, width: u32, height: u32) -> Request {
    scene("life", name, width, height).with("start", "soup").with("density", 0)
}

#[test]
fn sowing_gives_the_same_cells_on_both_paths_across_every_seam() {
    let (gpu, mut random) = (gpu(), fastrand::Rng::with_seed(9));
    for (width, height) in [(40, 30), (41, 30), (40, 31), (37, 35), (3, 1)] {
        let mut players =
            PATHS.map(|path| player(&gpu, &Request { path, ..empty("state", width, height) }));
        for _ in 0..25 {
            let mut anywhere = || [width, height].map(|side| random.f32() * side as f32);
            let (from, to) = (anywhere(), anywhere());
            for player in &mut players {
                drag(player, from, to);
                assert!(!live_cells(player).is_empty() || width == 3);
                player.advance(2).unwrap();
            }
            assert_eq!(players[0].state(), players[1].state(), "{width}x{height}");
        }
    }
}

#[test]
fn cells_appear_under_the_pointer_in_every_view() {
    let gpu = gpu();
    let large = |name| empty(name, 600, 400);
    for request in [large("fire"), large("fire").with("zoom", 4), large("torus")] {
        let mut player = player(&gpu, &request);
        player.advance(50).unwrap();
        let before = player.picture().unwrap();
        assert!(!player.point(Moved([300.0, 100.0])).unwrap(), "hovering sows nothing");
        drag(&mut player, [220.0, 150.0], [260.0, 150.0]);
        let after = player.picture().unwrap();
        let changed = after.enumerate_pixels().filter(|&(x, y, pixel)| before[(x, y)] != *pixel);
        let changed: Vec<_> = changed.map(|(x, y, _)| (x, 400 - y)).collect();
        assert!(changed.len() > 150, "{}", request.command());
        let is_near = |&(x, y): &(u32, u32)| x.abs_diff(240) < 40 && y.abs_diff(150) < 20;
        assert!(changed.iter().all(is_near), "{}", request.command());
        assert_eq!(Vec::from_iter(player.departures()), [Departure::Edited]);
    }
}

#[test]
fn the_pointer_remembers_its_press_for_one_frame_and_its_place_over_a_restart() {
    let mut player = player(&gpu(), &scene("origami", "origami", 8, 8));
    drag(&mut player, [1.0, 2.0], [3.0, 4.0]);
    player.point(Moved([5.0, 6.0])).unwrap();
    player.point(Pressed(Button::Right)).unwrap();
    let seen = [(); 2].map(|()| {
        player.step();
        player.pointer().just_pressed
    });
    assert_eq!(seen, [true, false]);
    player.restart(&player.settings().clone()).unwrap();
    let pointer = player.pointer();
    let places = [pointer.pressed_at, pointer.dragged_to, pointer.position];
    assert_eq!(places, [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]);
    assert!(pointer.holds(Button::Right) && !pointer.holds(Button::Left));
}

#[test]
fn a_dragged_mesh_is_drawn_again_by_its_request_on_either_path() {
    let (gpu, mut random) = (gpu(), fastrand::Rng::with_seed(10));
    let mut player = player(&gpu, &Request::new("perlin_mesh"));
    // The two matrices round differently, which may move a vertex across a pixel's centre.
    let rounding =
        Tolerance { levels: [1; 3], moved_edges: 0.01, outliers: 0.001, ..Tolerance::EXACT };
    let mut before = player.picture().unwrap();
    for _ in 0..12 {
        drag(&mut player, [0.0; 2], [(); 2].map(|()| 600.0 * (random.f32() - 0.5)));
        player.point(Scrolled(6.0 * (random.f32() - 0.5))).unwrap();
        let (after, request) = (player.picture().unwrap(), player.request());
        assert!(after != before && after == draw(&gpu, &request), "{}", request.command());
        let faithful = draw(&gpu, &Request { path: Path::Faithful, ..request.clone() });
        let distance = compare::measure(&faithful, &after, &rounding).unwrap();
        assert!(distance.passes(), "{}: {distance}", request.command());
        before = after;
    }
    assert_eq!(player.departures().count(), 0);
}

#[test]
fn only_a_change_that_the_simulation_felt_is_a_departure() {
    let gpu = gpu();
    for (request, name, value, departs) in [
        (scene("labyrinth", "tunable", 90, 90), "rad2", "2", true),
        (scene("labyrinth", "channels-green", 90, 90), "coeff", "2", false),
        (scene("life", "torus", 90, 90), "smooth", "true", false),
        (scene("life", "fire", 90, 90), "start", "soup", false),
        (scene("life", "fire", 600, 90), "vfract", "lowp", true),
    ] {
        let mut player = player(&gpu, &request);
        player.advance(30).unwrap();
        player.apply(&request.with(name, value).check().unwrap()).unwrap();
        player.advance(30).unwrap();
        assert_eq!(player.departures().count(), usize::from(departs), "{name}");
        assert_eq!(player.picture().unwrap() != draw(&gpu, &player.request()), departs, "{name}");
    }
}

#[test]
fn a_change_of_path_is_a_departure_only_for_a_scene_with_a_past() {
    for (request, departures) in
        [(scene("life", "fire", 90, 90), 1), (scene("origami", "origami", 90, 90), 0)]
    {
        let mut player = player(&gpu(), &request);
        player.advance(3).unwrap();
        player.apply(&Request { path: Path::Faithful, ..request }.check().unwrap()).unwrap();
        assert_eq!(player.departures().count(), departures);
    }
}

#[test]
fn reveal_shows_the_picture_where_a_cell_was_born_and_under_embers() {
    let gpu = gpu();
    let under = draw(&gpu, &scene("origami", "origami", 61, 40));
    for path in PATHS {
        let mut player = player(&gpu, &Request { path, ..empty("reveal", 61, 40) });
        player.step();
        let kinds =
            [[0, 0, 0, 255], [0, 0, 255, 255], [255 - 13 * 10, 0, 0, 255], [0, 255, 255, 255]];
        let size = player.settings().pixels();
        player.restore(&Grid::from_fn(size, |x, _| kinds[x as usize % 4])).unwrap();
        for (x, y, pixel) in player.picture().unwrap().enumerate_pixels() {
            let [red, green, blue] = under[(x, y)].0.map(|level| u32::from(level) * 130 / 255);
            let fading = [125 + red, green, blue].map(|level| level as u8);
            let expected = [COVER, under[(x, y)].0, fading, [30, 164, 23]][x as usize % 4];
            assert!((0..3).all(|at| pixel[at].abs_diff(expected[at]) <= 1), "{path} at {x}, {y}");
        }
    }
}

#[test]
fn smoothing_changes_the_display_and_never_the_cells() {
    let gpu = gpu();
    for sharp in [scene("life", "torus", 160, 120), scene("life", "fire", 160, 120).with("zoom", 3)]
    {
        let [sharp, smooth] = [sharp.clone(), sharp.with("smooth", true)].map(|request| {
            let mut player = player(&gpu, &request);
            player.advance(20).unwrap();
            (player.state().unwrap(), player.picture().unwrap())
        });
        assert!(sharp.0 == smooth.0 && sharp.1 != smooth.1);
    }
}

#[test]
fn the_new_scenes_look_alike_on_both_paths_and_in_half_floats() {
    let gpu = gpu();
    let rounding = Tolerance { levels: [2; 3], ..Tolerance::EXACT };
    for request in [
        scene("life", "reveal", 301, 200).with("picture", "p.png"),
        scene("life", "torus", 301, 200).with("smooth", true),
        scene("labyrinth", "channels-green", 2000, 200),
    ] {
        let file = picture::encode_png(&draw(&gpu, &scene("sdf", "box", 90, 70)));
        let drawn = |path, precision| {
            let request = Request { path, precision, frames: Some(70), ..request.clone() };
            retro_gles::render(&gpu, &request.check_with(&|_| Ok(file.clone())).unwrap()).unwrap()
        };
        let faithful = drawn(Path::Faithful, Precision::High);
        for precision in [Precision::High, Precision::Medium] {
            let distance = compare::measure(&faithful, &drawn(Path::Fast, precision), &rounding);
            let distance = distance.unwrap();
            assert!(distance.passes(), "{} {precision}: {distance}", request.command());
        }
    }
}

#[test]
fn the_diagrams_hold_the_notebooks_numbers() {
    let gpu = gpu();
    let column = |name, request: fn(Request) -> Request, frames, column: u32| {
        let plain = Request { frames: Some(frames), ..scene("labyrinth", name, 1152, 200) };
        let drawn = draw(&gpu, &request(plain));
        [25, 75, 125, 175].map(|y| drawn[(120 + (2 * column + 1) * 1032 / 42, y)].0)
    };
    let rows = |[red, green, blue]: [u8; 3]| {
        [[red, 0, 0], [0, green, 0], [0, 0, blue], [red, green, blue]]
    };
    // The notebook's formulas, worked out in JavaScript.
    assert_eq!(column("channels-blue", |it| it, 19, 6), rows([0, 223, 0]));
    assert_eq!(column("channels-blue", |it| it, 20, 6), rows([255, 223, 4]));
    assert_eq!(column("channels-blue", |it| it.with("rad1", 1), 160, 14), rows([0, 236, 57]));
    assert_eq!(column("channels-green", |it| it, 160, 9), rows([255, 42, 34]));
    assert_eq!(
        column("channels-green", |it| it.with("rad1", 3).with("coeff", 2), 300, 5),
        rows([0, 170, 31])
    );
    assert_eq!(column("channels-green", |it| it, 320, 9), rows([0, 194, 0]));
}
