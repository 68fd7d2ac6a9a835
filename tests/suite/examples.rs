//! The examples, as `scripts/test` has built them.

use std::path::Path;
use std::process::Command;

use crate::support::desktop::{Desktop, wait_for};
use crate::support::{Sandbox, finish};

fn example(name: &str) -> Command {
    Command::new(Path::new(env!("CARGO_BIN_EXE_retro-gles")).with_file_name("examples").join(name))
}

#[test]
fn each_teaches_its_lesson_and_draws_what_run_draws() {
    let sandbox = Sandbox::new();
    for (demo, options, lesson) in [
        ("life", "--scale 2 --frames 9", "live cells, and keeps the rule"),
        ("labyrinth", "--scene tunable --set rad2=6 --frames 120", "frame 120: "),
        ("sdf", "--scene box --set coloring=plain", "would change"),
        ("origami", "--time 2 --frames 31", "at 2.5 s"),
        ("landscape", "--scene diffuse", "against the faithful path: "),
        ("perlin_mesh", "--frames 5", "turn=-30"),
    ] {
        let options = format!("--size 90x70 {options} --out");
        finish(example(demo).args(options.split(' ')).arg(sandbox.path("a.png")))
            .expect(0, &[lesson]);
        sandbox.run(&format!("run {demo} {options} b.png")).expect(0, &[]);
        assert!(sandbox.picture("a.png") == sandbox.picture("b.png"), "{demo}");
    }
}

#[test]
fn a_demo_draws_in_a_programs_own_context_beside_its_own_drawing() {
    let desktop = Desktop::showing(&mut example("own_window"), 1.0);
    wait_for("walls and the bar", || {
        let screen = desktop.screenshot((800, 600));
        screen[(20, 598)].0 == [255; 3]
            && screen.pixels().filter(|it| it[0] == 255 && it[2] == 0).count() > 200
    });
    desktop.quit().expect(0, &[]);
}
