//! The 48 pictures that the originals drew.

use retro_gles::compare::{self, Case};
use retro_gles::settings::{Path, Precision};
use retro_gles::{Picture, Request};

use crate::support::{draw, gpu};

fn distance(case: &Case, picture: &Picture) -> compare::Distance {
    let tolerance = compare::Tolerance::of(&case.request.check().unwrap());
    compare::measure(&case.picture().unwrap(), picture, &tolerance).unwrap()
}

fn passes(case: &Case, picture: &Picture) -> bool {
    distance(case, picture).passes()
}

fn check(path: Path, precision: Precision, wanted: impl Fn(&Case) -> bool, count: usize) {
    let gpu = gpu();
    let cases: Vec<_> = compare::cases().iter().filter(|case| wanted(case)).collect();
    assert_eq!(cases.len(), count);
    for case in cases {
        let picture = draw(&gpu, &Request { path, precision, ..case.request.clone() });
        let distance = distance(case, &picture);
        assert!(distance.passes(), "{}: {distance}", case.name);
    }
}

/// The faithful labyrinth's searches take a software renderer a tenth of a second a frame, or more.
fn is_long(case: &Case) -> bool {
    let quick = ["seed", "flood", "random-field", "grid-restarted"];
    case.request.demo == "labyrinth" && !quick.iter().any(|name| case.name.contains(name))
}

#[test]
fn the_fast_path_draws_them_all() {
    check(Path::Fast, Precision::Auto, |_| true, 48);
}

#[test]
fn the_faithful_path_draws_the_short_ones() {
    check(Path::Faithful, Precision::High, |case| !is_long(case), 41);
}

#[test]
#[ignore = "slow"]
fn the_faithful_path_draws_the_long_ones() {
    check(Path::Faithful, Precision::High, is_long, 7);
}

#[test]
fn a_flipped_picture_and_a_shift_of_one_cell_are_caught() {
    let gpu = gpu();
    for (name, cell) in [("life-state-odd", 1), ("life-fire-1x", 1), ("labyrinth-maze-100", 3)] {
        let case = compare::cases().iter().find(|case| case.name == name).unwrap();
        let picture = draw(&gpu, &case.request);
        let (width, height) = picture.dimensions();
        assert!(passes(case, &picture));
        assert!(!passes(
            case,
            &Picture::from_fn(width, height, |x, y| picture[(x, height - 1 - y)])
        ));
        assert!(!passes(
            case,
            &Picture::from_fn(width, height, |x, y| picture[((x + cell) % width, y)])
        ));
    }
}
