//! Life, against known patterns and its rule.

use std::collections::BTreeSet;

use retro_gles::settings::{Path, Precision};
use retro_gles::{Grid, Player, Request, Size};

use crate::support::{as_software_and_hardware, draw, gpu, player, scene};

pub const PATHS: [Path; 2] = [Path::Fast, Path::Faithful];
/// It moves one cell right and one down every four generations.
const GLIDER: [(u32, u32); 5] = [(1, 2), (2, 1), (0, 0), (1, 0), (2, 0)];

pub fn live_cells(player: &Player) -> BTreeSet<(u32, u32)> {
    let state = player.state().unwrap().unwrap();
    let width = state.size().width;
    let live = (0..).zip(state.values()).filter(|(_, cell)| cell[1] == 255);
    live.map(|(index, _)| (index % width, index / width)).collect()
}

#[test]
fn a_glider_crosses_the_seams_at_any_size_and_scale() {
    let gpu = gpu();
    let shapes = [(12, 10, 1.0), (13, 9, 1.0), (12, 9, 1.0), (9, 7, 1.5), (7, 6, 2.0), (5, 3, 3.0)];
    for (path, (width, height, scale)) in
        PATHS.into_iter().flat_map(|path| shapes.map(|shape| (path, shape)))
    {
        let mut player = player(
            &gpu,
            &Request { path, scale: Some(scale), ..scene("life", "state", width, height) },
        );
        let size = player.settings().pixels();
        let start =
            Grid::from_fn(size, |x, y| [0, 255 * u8::from(GLIDER.contains(&(x, y))), 0, 255]);
        player.restore(&start).unwrap();
        for moves in 1..=2 * size.width {
            player.advance(4).unwrap();
            let moved = GLIDER.map(|(x, y)| {
                ((x + moves) % size.width, (y + moves * (size.height - 1)) % size.height)
            });
            assert_eq!(live_cells(&player), moved.into(), "{path} at {size} after {moves} moves");
        }
    }
}

#[test]
fn the_start_is_made_of_whole_points() {
    let gpu = gpu();
    let start = |scale| {
        live_cells(&player(&gpu, &Request { scale: Some(scale), ..scene("life", "state", 90, 70) }))
    };
    let points = start(1.0);
    assert!(points.len() > 100);
    for scale in [2, 3] {
        let blocks = points.iter().flat_map(|&(x, y)| {
            (0..scale * scale)
                .map(move |index| (x * scale + index % scale, y * scale + index / scale))
        });
        assert_eq!(start(scale.into()), blocks.collect());
    }
}

#[test]
fn both_paths_keep_the_rule_on_the_smallest_grids() {
    let (gpu, mut random) = (gpu(), fastrand::Rng::with_seed(1));
    for path in PATHS {
        for (width, height) in [(1, 1), (1, 6), (2, 2), (3, 1), (3, 3), (5, 4)] {
            let mut player =
                player(&gpu, &Request { path, ..scene("life", "state", width, height) });
            let soup = Grid::from_fn(player.settings().pixels(), |_, _| {
                [0, 255 * u8::from(random.bool()), 0, 255]
            });
            player.restore(&soup).unwrap();
            for _ in 0..25 {
                let expected = player.expected_after(&player.state().unwrap().unwrap());
                player.step();
                assert_eq!(player.state().unwrap(), expected, "{path} at {width}x{height}");
            }
        }
    }
}

#[test]
fn every_kind_of_cell_keeps_the_rule_and_its_colour() {
    let mut random = fastrand::Rng::with_seed(2);
    let soup = Grid::from_fn(Size::new(201, 151), |_, _| {
        let ember = 255_u8.saturating_sub(random.u8(..=20).saturating_mul(13));
        [ember, 255 * u8::from(random.bool()), 255 * u8::from(random.bool()), 255]
    });
    for gpu in as_software_and_hardware() {
        for (name, levels) in [("state", 0), ("fire", 1), ("reveal", 1)] {
            for precision in [Precision::High, Precision::Declared, Precision::Medium] {
                let request = Request { precision, ..scene("life", name, 201, 151) };
                let [fast, faithful] = PATHS.map(|path| {
                    let mut player = player(&gpu, &Request { path, ..request.clone() });
                    player.restore(&soup).unwrap();
                    let expected = player.expected_after(&soup);
                    player.step();
                    assert!(player.state().unwrap() == expected, "{path} {precision}");
                    player.picture().unwrap()
                });
                let worst = fast.iter().zip(faithful.iter()).map(|(a, b)| a.abs_diff(*b)).max();
                assert!(worst <= Some(levels), "{name} {precision}: {worst:?} levels");
            }
        }
    }
}

#[test]
fn half_floats_give_the_same_cells_up_to_1024_a_side() {
    let gpu = gpu();
    for (width, height) in [(1024, 1024), (1023, 1021), (1000, 999), (777, 1024), (513, 33)] {
        let request = Request { frames: Some(25), ..scene("life", "state", width, height) };
        let half = Request { precision: Precision::Medium, ..request.clone() };
        assert!(draw(&gpu, &half) == draw(&gpu, &request), "{width}x{height}");
    }
}

#[test]
fn a_change_of_path_keeps_the_cells() {
    let gpu = gpu();
    let request = Request { frames: Some(30), ..scene("life", "fire", 101, 77) };
    let mut player = player(&gpu, &request);
    for path in [Path::Fast, Path::Faithful, Path::Fast] {
        player
            .apply(
                &Request { path, precision: Precision::High, ..request.clone() }.check().unwrap(),
            )
            .unwrap();
        player.advance(10).unwrap();
    }
    assert!(player.picture().unwrap() == draw(&gpu, &request));
}
