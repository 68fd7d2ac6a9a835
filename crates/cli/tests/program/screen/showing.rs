//! The options and keys that change how a scene is shown: the render scale, the tour and the wipe.

use retro_gles::{Picture, compare};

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
fn a_tour_of_a_folder_skips_what_fails() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("wall")).unwrap();
    for (name, colour) in [("a", "slip"), ("b", "1, 0, 0, 1"), ("c", "slip"), ("d", "0, 0, 1, 1")] {
        sandbox.write(
            &format!("wall/{name}.frag"),
            format!("void main() {{ gl_FragColor = vec4({colour}); }}"),
        );
    }
    // A key moves it on, so that no stop has to be caught. The port's tests hold a tour to its clock.
    let desktop = Desktop::bare(&mut sandbox.command("run wall --size 99x99 --tour 9999"), 1.0);
    for colour in [[255, 0, 0], [0, 0, 255], [255, 0, 0]] {
        wait_for("the next shader", || desktop.screenshot((99, 99))[(50, 50)].0 == colour);
        desktop.press("Right");
    }
    desktop.quit().expect(0, &["skipping wall/a.frag", "skipping wall/c.frag"]);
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
