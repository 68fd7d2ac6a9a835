//! Parameters that name a file: a noise field, a pattern and a picture.

use retro_gles::{Picture, picture};

use crate::support::{Sandbox, finish};

#[test]
fn a_noise_file_is_tiled_from_the_bottom_left() {
    let sandbox = Sandbox::new();
    // A random value of 0.5 at the bottom left of each tile, and of 0.75 elsewhere.
    let tile = Picture::from_fn(3, 2, |x, y| [if (x, y) == (0, 1) { 0 } else { 64 }, 0, 0].into());
    sandbox.write("tile.png", picture::encode_png(&tile));
    for path in ["fast", "faithful"] {
        let options = format!("--size 70x50 --set noise=tile.png --path {path} --out field.png");
        sandbox.run(&format!("run labyrinth --scene random-field {options}")).expect(0, &[]);
        for (x, y, pixel) in sandbox.picture("field.png").enumerate_pixels() {
            let at_corner = (x / 10 % 3, (49 - y) / 10 % 2) == (0, 0);
            assert_eq!(pixel[1], if at_corner { 128 } else { 191 });
        }
    }
}

#[test]
fn a_pattern_is_upright_and_centred_with_a_pixel_a_cell() {
    let sandbox = Sandbox::new();
    sandbox.write("hive.cells", "!Name: a still life\nOO\nO.O\n.O\n");
    sandbox
        .run("run life --scene state --size 5x4 --scale 2 --set start=hive.cells --out a.png")
        .expect(0, &[]);
    let drawn = sandbox.picture("a.png");
    let alive = drawn.enumerate_pixels().filter(|(.., pixel)| pixel[1] == 255);
    let alive: Vec<_> = alive.map(|(x, y, _)| (x, y)).collect();
    assert_eq!(alive, [(3, 2), (4, 2), (3, 3), (5, 3), (4, 4)]);
}

#[test]
fn a_picture_past_the_texture_limit_is_cropped_to_fit_and_upright() {
    let sandbox = Sandbox::new();
    let (top, bottom, edges) = ([0, 0, 200], [0, 90, 90], [200, 0, 200]);
    let colour = |x, y| match (x, y) {
        (..1000 | 2000.., _) => edges,
        (_, ..300) => top,
        _ => bottom,
    };
    sandbox.write(
        "p.png",
        picture::encode_png(&Picture::from_fn(3000, 600, |x, y| colour(x, y).into())),
    );
    let arguments = "run life --scene reveal --size 64x64 --set start=soup --set picture=p.png --frames 90 --out a.png";
    finish(&mut sandbox.on_faulty_driver(&[("MAX_TEXTURE", "256")], arguments)).expect(0, &[]);
    let drawn = sandbox.picture("a.png");
    let rows_of = |colour| {
        Vec::from_iter(drawn.enumerate_pixels().filter(|at| at.2.0 == colour).map(|at| at.1))
    };
    assert!(rows_of(top).len() > 100 && rows_of(top).iter().all(|&y| y < 32));
    assert!(rows_of(bottom).len() > 100 && rows_of(bottom).iter().all(|&y| y >= 32));
    assert!(rows_of(edges).is_empty());
}
