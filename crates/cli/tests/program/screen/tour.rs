//! Tours of folders and playlists. A key moves most of them on, so that no stop has to be caught.

use crate::support::desktop::Desktop;
use crate::support::{Sandbox, finish, signal, wait_for};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A folder `wall` of shaders, each with its name and what it paints.
fn wall(shaders: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("wall")).unwrap();
    shaders.iter().for_each(|(name, colour)| add(&sandbox, name, colour));
    sandbox
}

fn add(sandbox: &Sandbox, name: &str, colour: &str) {
    let uniform = ["level", "hangs", "crashes"].into_iter().find(|name| colour.contains(name));
    let uniform = uniform.map_or_default(|name| format!("uniform float {name};"));
    let text = format!("{uniform} void main() {{ gl_FragColor = vec4({colour}, 1); }}");
    sandbox.write(&format!("wall/{name}.frag"), text);
}

#[track_caller]
fn expect(desktop: &Desktop, colour: [u8; 3]) {
    // A corner that the panel of a new window does not cover.
    wait_for("the next shader", || desktop.screenshot((400, 99))[(398, 97)].0 == colour);
}

#[track_caller]
fn go_through(desktop: &Desktop, colours: &[[u8; 3]]) {
    for &colour in colours {
        desktop.press("Right");
        expect(desktop, colour);
    }
}

#[test]
fn a_folder_is_read_again_and_what_fails_is_named_once_until_it_changes() {
    let sandbox = wall(&[("a", "slip"), ("b", "1, 0, 0"), ("c", "slip"), ("e", "0, 0, 1")]);
    let desktop = Desktop::bare(&mut sandbox.command("run wall --size 400x99 --tour 9999"), 1.0);
    expect(&desktop, RED);
    go_through(&desktop, &[BLUE, RED, BLUE, RED]);
    add(&sandbox, "d", "0, 1, 0");
    go_through(&desktop, &[GREEN]);
    // The tour keeps its place when the shader that it shows is taken away.
    std::fs::remove_file(sandbox.path("wall/d.frag")).unwrap();
    add(&sandbox, "a", "1, 1, 0");
    go_through(&desktop, &[BLUE, [255, 255, 0], RED]);
    let said = desktop.quit().expect(0, &[]).stderr;
    assert_eq!(
        ["a", "c"].map(|it| said.matches(&format!("skipping wall/{it}.frag")).count()),
        [1, 1]
    );
}

#[test]
fn a_shader_that_hangs_or_crashes_the_driver_costs_only_its_turn() {
    let shaders = [
        ("a", "1, 0, 0"),
        ("b", "hangs, 1, 1"),
        ("c", "0, 1, 0"),
        ("d", "crashes, 1, 1"),
        ("e", "0, 0, 1"),
    ];
    let (sandbox, faults) = (wall(&shaders), [("HANG", "hangs"), ("CRASH", "crashes")]);
    let arguments = "run wall --size 400x99 --tour 9999 --timeout 15";
    let mut desktop = Desktop::bare(&mut sandbox.on_faulty_driver(&faults, arguments), 1.0);
    expect(&desktop, RED);
    for (name, colour) in [("wall/c", GREEN), ("wall/e", BLUE)] {
        desktop.press("Right");
        desktop.focus_on(name);
        expect(&desktop, colour);
    }
    go_through(&desktop, &[RED, GREEN, BLUE]);
    signal(desktop.program(), "TERM");
    let causes = ["skipping wall/b.frag: timed out", "skipping wall/d.frag: it crashed the driver"];
    let said = desktop.outcome().expect(130, &causes).stderr;
    assert_eq!(said.matches("skipping").count(), 2, "{said}");
}

#[test]
fn a_playlist_gives_each_entry_its_own_parameters_and_set_goes_to_those_that_have_it() {
    let sandbox = wall(&[
        ("a", "level, 0, 0"),
        ("b", "0, 0, 1"),
        ("one column", "0, gl_FragCoord.x < 250., 0"),
    ]);
    let list = "\u{feff}# The hall\r\na.frag\r\n\r\nb.frag  # plain\r\na.frag --set level=0.2\r\n\
        'one column.frag' --render-scale 0.5\r\n";
    sandbox.write("wall/hall.playlist", list);
    let arguments = "run wall/hall.playlist --size 400x99 --set level=1 --tour 9999";
    let desktop = Desktop::bare(&mut sandbox.command(arguments), 1.0);
    expect(&desktop, RED);
    go_through(&desktop, &[BLUE, [51, 0, 0], GREEN, RED]);
    // A slip in the list does not end the tour.
    sandbox.write("wall/hall.playlist", "b.frag --second 3");
    go_through(&desktop, &[BLUE]);
    desktop.quit().expect(0, &["going on with the list as it was: wall/hall.playlist:1: "]);
}

#[test]
fn an_entry_stays_for_its_own_seconds() {
    let sandbox = wall(&[("a", "1, 0, 0"), ("b", "0, 0, 1")]);
    sandbox.write("hall.playlist", "wall/a.frag --seconds 0.1\nwall/b.frag --seconds 9999");
    let desktop =
        Desktop::bare(&mut sandbox.command("run hall.playlist --size 400x99 --tour 9999"), 1.0);
    expect(&desktop, BLUE);
    desktop.wait_to_idle();
    expect(&desktop, BLUE);
}

#[test]
fn a_bad_list_is_refused_with_its_line() {
    let sandbox = wall(&[("a", "1, 0, 0")]);
    for (list, said) in [
        ("life\nwall --seconds 0", "x.playlist:2: invalid value '0'"),
        ("life --size 9x9", "for the whole tour"),
        ("'life", "x.playlist:1: a quote is not closed"),
        ("# nothing", "lists nothing"),
        (&"life\n".repeat(10_001), "more than 10000 entries"),
    ] {
        sandbox.write("x.playlist", list);
        sandbox.run("run x.playlist").expect(2, &[said]);
    }
    sandbox.run("run wall --set levle=1").expect(2, &["nothing in it has a parameter 'levle'"]);
}

#[test]
fn with_no_screen_a_list_is_saved_and_a_crash_loses_no_other_picture() {
    let sandbox = wall(&[("a", "1, 0, 0"), ("b", "crashes, 0, 0"), ("c", "0, 0, 1")]);
    finish(&mut sandbox.on_faulty_driver(&[("CRASH", "crashes")], "run wall --size 8x8"))
        .expect(0, &["skipping wall/b.frag"]);
    assert_eq!(sandbox.list("retro-gles-out"), ["a-1.png", "c-1.png"]);
}

#[test]
fn a_caption_lies_on_the_picture() {
    let sandbox = wall(&[("a", "0, 0, 1")]);
    let desktop = Desktop::bare(&mut sandbox.command("run wall --size 400x200 --captions"), 1.0);
    wait_for("letters at the bottom left, and nothing else", || {
        let screen = desktop.screenshot((400, 200));
        let mut letters = screen.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200).peekable();
        letters.peek().is_some() && letters.all(|(x, y, _)| x < 300 && y > 120)
    });
}

#[test]
#[ignore = "slow"]
fn memory_and_open_files_are_flat_over_1000_changes_of_scene() {
    let sandbox = wall(&[("a", "1, 0, 0"), ("b", "0, 0, 1")]);
    let feedback = "uniform sampler2D backbuffer; void main() { gl_FragColor = texture2D(backbuffer, vec2(0)); }";
    sandbox.write("wall/c.frag", feedback);
    // Only one entry in ten is blue, so each sight of blue is ten changes on.
    let list = "wall/b.frag\nlife\nlabyrinth\nsdf\norigami\nlandscape\nperlin_mesh\nwall/c.frag\nlife --scene torus\nwall/a.frag";
    sandbox.write("x.playlist", list);
    let desktop =
        Desktop::bare(&mut sandbox.command("run x.playlist --size 400x99 --tour 9999"), 1.0);
    let child = desktop.act("getwindowpid WINDOW");
    let least_over = |rounds| {
        let held = (0..rounds).map(|_| {
            desktop.press(["Right"; 9].join(" ").as_str());
            expect(&desktop, RED);
            go_through(&desktop, &[BLUE]);
            let pages = std::fs::read_to_string(format!("/proc/{}/statm", child.trim())).unwrap();
            let files = std::fs::read_dir(format!("/proc/{}/fd", child.trim())).unwrap().count();
            (4 * pages.split(' ').nth(1).unwrap().parse::<usize>().unwrap(), files)
        });
        held.reduce(|one, other| (one.0.min(other.0), one.1.min(other.1))).unwrap()
    };
    let [_, early, _, late] = [10, 10, 90, 10].map(least_over);
    println!("KiB and files: {early:?}, and 1,000 changes later {late:?}");
    assert!(late.0 < early.0 + 4096 && late.1 <= early.1, "{early:?}, then {late:?}");
}

#[test]
fn an_exports_caption_is_its_title_and_its_author() {
    let export = serde_json::json!({
        "info": { "name": "Rain", "username": "a painter" },
        "renderpass": [{ "type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }" }],
    });
    let read = |_: &str| Ok(export.to_string().into_bytes());
    let scene = retro_gles_shader::find(&retro_gles::Request::new("a.json"), &read).unwrap();
    assert_eq!([scene.about, scene.credit], ["Rain", "by a painter"]);
}
