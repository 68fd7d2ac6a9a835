//! A real window, under Xvfb.

use retro_gles::Request;
use retro_gles::compare::{self, Tolerance};

use crate::support::desktop::Desktop;
use crate::support::{Sandbox, draw, gpu, player, scene, wait_for};

fn life(scale: f64, frames: u32) -> Request {
    Request {
        scale: Some(scale),
        frames: Some(frames),
        seed: Some(5),
        ..scene("life", "fire", 200, 120)
    }
}

#[test]
fn keys_drive_the_window_and_it_shows_the_headless_pixels() {
    let (gpu, sandbox) = (gpu(), Sandbox::new());
    let desktop =
        Desktop::bare(&mut sandbox.command("run life --size 200x120 --seed 5 --frames 20"), 2.0);
    desktop.wait_to_show(&draw(&gpu, &life(2.0, 20)));

    desktop.press("period period");
    desktop.wait_to_show(&draw(&gpu, &life(2.0, 22)));
    desktop.press("s s r");
    desktop.wait_to_show(&draw(&gpu, &life(2.0, 1)));
    assert_eq!(sandbox.list("retro-gles-out"), ["life-fire-22-2.png", "life-fire-22.png"]);
    assert!(sandbox.picture("retro-gles-out/life-fire-22.png") == draw(&gpu, &life(2.0, 22)));

    desktop.press("space");
    desktop.wait_to_show(&draw(&gpu, &life(2.0, 20)));

    let first_frame = |demo, name| {
        draw(
            &gpu,
            &Request { scene: scene(demo, name, 1, 1).scene, demo: demo.into(), ..life(2.0, 1) },
        )
    };
    for (key, demo, name) in [
        ("Left", "life", "state"),
        ("Down", "labyrinth", "maze"),
        ("Left", "labyrinth", "tunable"),
        ("Up", "life", "fire"),
        ("Up", "perlin_mesh", "mesh"),
    ] {
        desktop.press(key);
        desktop.wait_to_show(&first_frame(demo, name));
        assert!(desktop.title().contains(&format!("{demo} {name}")));
    }
    desktop.quit().expect(0, &["life-fire-22.png"]);
}

#[test]
fn it_follows_the_scale_factor_and_its_own_size() {
    let (gpu, sandbox) = (gpu(), Sandbox::new());
    for scale in [1.0, 1.5] {
        let desktop = Desktop::bare(
            &mut sandbox.command("run life --size 200x120 --seed 5 --frames 3"),
            scale,
        );
        desktop.wait_to_show(&draw(&gpu, &life(scale, 3)));
        desktop.act(&format!("windowsize WINDOW {} {}", 300.0 * scale, 160.0 * scale));
        wait_for("the new size", || {
            desktop.screenshot((450, 240))[((290.0 * scale) as u32, 150)].0 != [0; 3]
        });
        desktop.press("r");
        desktop
            .wait_to_show(&draw(&gpu, &Request { size: "300x160".parse().ok(), ..life(scale, 1) }));
    }
}

#[test]
fn a_still_scene_uses_no_processor_time() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::bare(&mut sandbox.command("run sdf --size 300x200"), 1.0);
    desktop.wait_to_show(&draw(&gpu(), &scene("sdf", "misterio", 300, 200)));
    desktop.wait_to_idle();
}

#[test]
fn the_gallery_prints_a_fresh_seed() {
    let sandbox = Sandbox::new();
    let seed = || {
        let ran = Desktop::showing(&mut sandbox.command(""), 1.0).quit().expect(0, &[]);
        ran.stderr.lines().find(|line| line.starts_with("seed ")).unwrap().to_owned()
    };
    assert_ne!(seed(), seed());
}

#[test]
fn a_window_past_the_texture_limit_draws_at_a_lower_scale() {
    let sandbox = Sandbox::new();
    let mut program = sandbox.on_faulty_driver(&[("MAX_TEXTURE", "256")], "run sdf --size 512x300");
    let desktop = Desktop::bare(&mut program, 1.0);
    let small = draw(&gpu(), &scene("sdf", "misterio", 256, 150));
    desktop.wait_to_show(&retro_gles::Picture::from_fn(512, 300, |x, y| small[(x / 2, y / 2)]));
    desktop.quit().expect(0, &["lower scale", "256"]);
}

#[test]
fn a_lost_context_is_rebuilt() {
    let sandbox = Sandbox::new();
    let arguments = "run life --size 200x120 --seed 5 --frames 30";
    let desktop =
        Desktop::bare(&mut sandbox.on_faulty_driver(&[("LOSE_CONTEXT", "25")], arguments), 1.0);
    desktop.wait_to_show(&draw(&gpu(), &life(1.0, 30)));
    desktop.quit().expect(0, &["context was lost"]);
}

#[test]
fn a_sixteen_bit_screen_shows_the_picture() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::with_depth(&mut sandbox.command("run sdf --size 300x200"), 1.0, 16);
    desktop.press("Tab");
    let picture = draw(&gpu(), &scene("sdf", "misterio", 300, 200));
    let five_six_five = Tolerance { levels: [12, 6, 12], ..Tolerance::EXACT };
    wait_for("the picture", || {
        compare::measure(&picture, &desktop.screenshot((300, 200)), &five_six_five)
            .unwrap()
            .passes()
    });
}

#[test]
fn reloading_goes_on_when_the_shaders_folder_is_made_anew() {
    let sandbox = Sandbox::new();
    let save = |[red, green, blue]: [u8; 3]| {
        std::fs::remove_dir_all(sandbox.path("built")).ok();
        std::fs::create_dir(sandbox.path("built")).unwrap();
        let colour = format!("vec4({red}, {green}, {blue}, 255) / 255.0");
        sandbox.write("built/a.frag", format!("void main() {{ gl_FragColor = {colour}; }}"));
    };
    save([9, 9, 9]);
    let desktop = Desktop::bare(&mut sandbox.command("run built/a.frag --size 99x99"), 1.0);
    for colour in [[255, 0, 0], [0, 255, 0], [0, 0, 255]] {
        save(colour);
        desktop.wait_to_show(&retro_gles::Picture::from_pixel(99, 99, colour.into()));
    }
}

#[test]
fn a_playing_scene_shows_the_headless_pixels() {
    let sandbox = Sandbox::new();
    // A window's rows run the other way, so a triangle's edge or a texel's may take another pixel.
    let nearly = Tolerance { levels: [1; 3], outliers: 0.02, ..Tolerance::EXACT };
    for (demo, name, tolerance) in [
        ("life", "fire", Tolerance::EXACT),
        ("labyrinth", "random-growth", Tolerance::EXACT),
        ("life", "torus", nearly),
        ("origami", "origami", nearly),
        ("perlin_mesh", "mesh", nearly),
    ] {
        let mut player = player(&gpu(), &Request { seed: Some(5), ..scene(demo, name, 520, 460) });
        let mut next = || player.advance(1).and_then(|()| player.picture()).unwrap();
        let frames = Vec::from_iter((0..12).map(|_| next()));
        let arguments = format!("run {demo} --scene {name} --size 520x460 --seed 5 --speed 0.1");
        let desktop = Desktop::showing(&mut sandbox.command(&arguments), 1.0);
        let mut looks = 0;
        wait_for("a frame that follows another", || {
            looks += 1;
            if looks % 20 == 0 {
                desktop.press("r");
            }
            let shown = desktop.screenshot((520, 460));
            frames[2..]
                .iter()
                .any(|frame| compare::measure(frame, &shown, &tolerance).unwrap().passes())
        });
    }
}

#[test]
fn a_playing_scene_is_not_copied_to_the_screen() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", "uniform float time; void main() { gl_FragColor = vec4(time); }");
    let draws = |options: &str| {
        let arguments =
            format!("run a.frag --size 200x120 --frames 40 --speed 0.5 --fullscreen {options}");
        let desktop =
            Desktop::showing(&mut sandbox.on_faulty_driver(&[("COUNT", "1")], &arguments), 1.0);
        wait_for("the last frame", || desktop.title().contains("paused at frame 40"));
        let calls = desktop.quit().calls();
        ["draws", "screen_draws"].map(|key| calls[key].as_u64().unwrap())
    };
    let [[all, on_screen], [all_stretched, on_screen_stretched]] =
        ["", "--render-scale 0.5"].map(draws);
    // Both draw off screen as they start, but only a picture that is stretched does so for each frame.
    assert!(all - on_screen + 5 < all_stretched - on_screen_stretched);
}
