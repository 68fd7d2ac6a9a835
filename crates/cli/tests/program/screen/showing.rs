//! The options and keys that change how a scene is shown: the render scale, rotation and the wipe.

use retro_gles::{Picture, Request, compare};

use crate::support::desktop::Desktop;
use crate::support::{Sandbox, draw, gpu, scene, wait_for};

#[test]
fn a_render_scale_draws_fewer_pixels_and_stretches_them() {
    let sandbox = Sandbox::new();
    let desktop =
        Desktop::bare(&mut sandbox.command("run sdf --size 300x200 --render-scale 0.5"), 1.0);
    let small = draw(&gpu(), &scene("sdf", "misterio", 150, 100));
    desktop.wait_to_show(&Picture::from_fn(300, 200, |x, y| small[(x / 2, y / 2)]));
    for option in ["--render-scale 2", "--speed 0", "--tour 0", "--tour 5 --out a.png"] {
        sandbox.run(&format!("run sdf {option}")).expect(2, &[]);
    }
    sandbox.run("run sdf --display window").expect(3, &["no display"]);
}

#[test]
fn a_turned_picture_is_the_upright_one_and_the_pointer_turns_with_it() {
    use image::imageops::{rotate90, rotate180, rotate270};
    let sandbox = Sandbox::new();
    // The mesh needs a depth buffer.
    let mesh = draw(&gpu(), &Request { seed: Some(1), ..scene("perlin_mesh", "mesh", 120, 80) });
    for (degrees, turned) in
        [(90, rotate90(&mesh)), (180, rotate180(&mesh)), (270, rotate270(&mesh))]
    {
        let arguments =
            format!("run perlin_mesh --size 120x80 --seed 1 --frames 1 --rotate {degrees}");
        Desktop::bare(&mut sandbox.command(&arguments), 1.0).wait_to_show(&turned);
    }

    sandbox.write(
        "dot.frag",
        "void mainImage(out vec4 c, vec2 p) { c = vec4(length(p - iMouse.xy) < 4., 0, 1, 1); }",
    );
    let desktop =
        Desktop::bare(&mut sandbox.command("run dot.frag --size 120x80 --rotate 90"), 1.0);
    desktop.act("mousemove 20 100 click 1");
    wait_for("a dot under the pointer", || {
        desktop.screenshot((80, 120))[(20, 100)].0 == [255, 0, 255]
    });
    sandbox.run("run sdf --rotate 45").expect(2, &["0, 90, 180, 270"]);
}

#[test]
fn the_wipe_shows_the_original_left_of_a_seam_and_ours_right_of_it() {
    let case = compare::cases().iter().find(|case| case.request.demo == "origami").unwrap();
    let original = case.picture().unwrap();
    let (ours, (width, height)) = (draw(&gpu(), &case.request), original.dimensions());
    assert!(ours != original, "the halves could not be told apart");

    let sandbox = Sandbox::new();
    let arguments = format!("run origami --size {width}x{height} --frames 1");
    let desktop = Desktop::bare(&mut sandbox.command(&arguments), 1.0);
    let with_seam = |seam: u32| {
        retro_gles::Picture::from_fn(width, height, |x, y| match x.cmp(&seam) {
            std::cmp::Ordering::Less => original[(x, y)],
            std::cmp::Ordering::Equal => [255, 0, 255].into(),
            std::cmp::Ordering::Greater => ours[(x, y)],
        })
    };
    desktop.press("w");
    desktop.wait_to_show(&with_seam(width / 2));
    desktop.act("mousemove 40 40 click 1");
    desktop.wait_to_show(&with_seam(40));
    desktop.press("w");
    wait_for("the scene", || desktop.screenshot((99, 99))[(40, 40)].0 != [255, 0, 255]);
}
