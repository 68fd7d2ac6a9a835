//! The program as users call it, and its answers to bad input.

use retro_gles::{Request, demos};

use crate::support::{Sandbox, draw, gpu, scene};

#[test]
fn out_holds_the_librarys_picture() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run("run life --size 60x41 --scale 1.5 --frames 9 --seed 3 --out a.png")
        .expect(0, &[]);
    assert_eq!(ran.stdout, "");
    let request = Request {
        scale: Some(1.5),
        frames: Some(9),
        seed: Some(3),
        ..scene("life", "fire", 60, 41)
    };
    assert_eq!(sandbox.picture("a.png").dimensions(), (90, 62));
    assert!(sandbox.picture("a.png") == draw(&gpu(), &request));
}

#[test]
fn the_seed_is_fixed_unless_it_is_given() {
    let sandbox = Sandbox::new();
    let [first, again, other] = ["", "", "--seed 9"].map(|seed| {
        sandbox.run(&format!("run perlin_mesh --size 64x48 {seed} --out a.png")).expect(0, &[]);
        sandbox.picture("a.png")
    });
    assert!(first == again && first != other);
}

#[test]
fn with_no_display_pictures_are_saved() {
    let sandbox = Sandbox::new();
    sandbox
        .run("run sdf --size 40x30")
        .expect(0, &["no display", "retro-gles-out/sdf-misterio.png"]);
    sandbox.run("").expect(0, &["no display"]);
    assert_eq!(sandbox.list("retro-gles-out").len(), demos::scenes().len() + 1);
    let maze = sandbox.picture("retro-gles-out/labyrinth-maze.png");
    assert!(maze.pixels().filter(|pixel| pixel[0] == 255).count() > 10_000, "it is well under way");
}

#[test]
fn list_gives_scenes_and_parameters() {
    let sandbox = Sandbox::new();
    sandbox.run("list").expect(0, &["fbm-octaves", "coeff=4.5", "0 to 10", "Ivan Dianov"]);
    let listed = sandbox.run("list --json").expect(0, &[]).json();
    assert_eq!(listed["format"], 1);
    let tunable = listed["demos"][1]["scenes"].as_array().unwrap().last().unwrap();
    assert_eq!((&tunable["name"], &tunable["size"]), (&"tunable".into(), &"1152x300".into()));
    let rad1 = &tunable["parameters"][1];
    assert_eq!([&rad1["min"], &rad1["max"], &rad1["default"]], [1, 10, 5]);
}

#[test]
fn bad_input_names_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("text.png", "no picture");
    for (arguments, cause) in [
        ("lief", "life, labyrinth, sdf, origami, landscape, perlin_mesh"),
        ("life --scene ice", "fire, state"),
        ("sdf --set colour=red", "coloring, offset"),
        ("labyrinth --set coeff=3", "its parameters are: noise"),
        ("origami --set a=1", "none"),
        ("sdf --set coloring=red", "iq|plain|rainbow"),
        ("sdf --set offset=NaN", "-1 to 1"),
        ("sdf --set offset", "NAME=VALUE"),
        ("labyrinth --scene tunable --set rad1=11", "1 to 10"),
        ("labyrinth --scene tunable --set rad1=2.5", "whole numbers"),
        ("labyrinth --set noise=missing.png", "host|shader|FILE"),
        ("labyrinth --set noise=text.png", "not a PNG"),
        ("life --set start=missing.rle", "noise|soup|FILE"),
        ("life --set start=text.png", "text.png: line 1"),
        ("life --scene reveal --set picture=text.png", "not a PNG"),
        ("life --size 0x10", "at least 1"),
        ("life --size 10", "WxH"),
        ("life --size 20000x2", "limit of"),
        ("life --size 9000x9000", "memory cap"),
        ("life --size 4294967295x4294967295 --scale 16", "memory cap"),
        ("life --scale 0", "0.05 to 16"),
        ("life --scale nan", "0.05 to 16"),
        ("life --frames 0", "frames takes 1"),
        ("origami --time inf", "time takes"),
        ("life --random 0.5,0.5", "3 random draws, not 2"),
        ("life --random 0.5,0.5,-1", "0 to 1"),
        ("sdf --random 0.5", "0 random draws"),
        ("life --path both", "fast, faithful"),
        ("life --device 99", "the devices are"),
    ] {
        let ran = sandbox.run(&format!("run {arguments} --out a.png")).expect(2, &[cause]);
        assert_eq!(ran.stdout, "");
    }
    assert_eq!(sandbox.list(""), ["text.png"]);
}
