//! Users' shaders, through `run` and `bench`: what each host gives them, and what goes wrong.

use retro_gles::{Picture, picture};

use crate::support::desktop::Desktop;
use crate::support::{Ran, Sandbox, finish, wait_for};

pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255; 3];

/// A shader with these declarations, whose `main` gives this colour.
pub fn painting(declarations: &str, colour: &str) -> String {
    format!("{declarations}\nvoid main() {{ gl_FragColor = vec4({colour}); }}\n")
}

#[track_caller]
pub fn drawn(sandbox: &Sandbox, shader: &str, options: &str) -> Picture {
    sandbox.write("a.frag", shader);
    sandbox.run(&format!("run a.frag --size 8x4 {options} --out a.png")).expect(0, &[]);
    sandbox.picture("a.png")
}

/// Asserts that `condition` is true at every pixel.
#[track_caller]
pub fn assert_holds(declarations: &str, condition: &str, options: &str) {
    let picture = drawn(&Sandbox::new(), &painting(declarations, condition), options);
    assert!(picture.pixels().all(|pixel| pixel.0 == WHITE), "{condition}");
}

/// A Shadertoy shader of this colour at the pixel `p`.
pub fn toy(colour: &str) -> String {
    format!("void mainImage(out vec4 c, vec2 p) {{ c = vec4({colour}); }}")
}

/// Draws `name` at 8×4 on a driver that lacks these extensions, and returns the top left pixel.
#[track_caller]
pub fn corner_without(extensions: &[&str], sandbox: &Sandbox, name_and_options: &str) -> [u8; 3] {
    run_without(extensions, sandbox, name_and_options).expect(0, &[]);
    sandbox.picture("a.png")[(0, 0)].0
}

pub fn run_without(extensions: &[&str], sandbox: &Sandbox, name_and_options: &str) -> Ran {
    let hidden = Vec::from_iter(extensions.iter().map(|name| format!("-GL_{name}"))).join(" ");
    let mut command = sandbox.command(&format!("run {name_and_options} --size 8x4 --out a.png"));
    finish(command.env("MESA_EXTENSION_OVERRIDE", hidden))
}

pub fn flat(colour: [u8; 3]) -> Picture {
    Picture::from_pixel(200, 100, colour.into())
}

pub fn quarters(width: u32, height: u32) -> Picture {
    let colour =
        |x, y| [[RED, GREEN], [BLUE, WHITE]][(2 * y / height) as usize][(2 * x / width) as usize];
    Picture::from_fn(width, height, |x, y| colour(x, y).into())
}

#[test]
fn each_dialect_gets_what_its_host_gives() {
    let options = "--scale 2 --time 3 --frames 3 --fps 4";
    for (declarations, condition) in [
        (
            "",
            "iResolution == vec3(16, 8, 1) && iTime == 3.5 && iGlobalTime == 3.5 && iFrame == 2 \
             && iTimeDelta == 0.25 && iMouse == vec4(0) && iDate.w == 3.5",
        ),
        (
            "uniform vec2 resolution, mouse; uniform float time; varying vec2 surfacePosition;",
            "resolution == vec2(16, 8) && time == 3.5 && mouse == vec2(0.5) \
             && distance(surfacePosition * 8. + vec2(8, 4), gl_FragCoord.xy) < 0.01",
        ),
        ("uniform float time, frame;", "time == 3.5 && frame == 3."),
        ("", "r == vec2(16, 8) && t == 3.5 && f == 3. && m == vec2(0)"),
        (
            "uniform vec2 u_resolution; uniform float u_time; uniform int u_frame;",
            "u_resolution == vec2(16, 8) && u_time == 3.5 && u_frame == 2",
        ),
        ("uniform vec2 iResolution; uniform float t;", "iResolution.x == 16. && t == 3.02"),
        (
            "varying vec2 vTexCoord; varying vec4 vColor;",
            "vColor == vec4(1) && distance(vTexCoord * vec2(16, 8), gl_FragCoord.xy) < 0.01",
        ),
    ] {
        assert_holds(declarations, condition, options);
    }
    assert_holds("uniform float t;", "t == 3.02", &format!("{options} --dialect regl"));
}

#[test]
fn set_reaches_a_uniform_of_any_type() {
    assert_holds(
        "uniform float a, unset, time; uniform ivec2 b; uniform bool c; uniform bvec2 d; \
         uniform mat2 e; uniform mat4 g; uniform vec2 h[3]; \
         struct Light { vec3 colour; int count; }; uniform Light lights[2];",
        "a == -1.5 && unset == 0. && time == 9. && b == ivec2(7, -300) && c && d == bvec2(0, 1) \
         && e[1] == vec2(3, 4) && g[3].w == 16. && h[1] == vec2(3, 4) && h[2] == vec2(0) \
         && lights[1].colour.z == 3. && lights[0].count == 5",
        "--set a=-1.5 --set time=9 --set b=7,-300 --set c=true --set d=false,true --set e=1,2,3,4 \
         --set g=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 --set h=1,2,3,4 \
         --set lights[1].colour=1,2,3 --set lights[0].count=5",
    );
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", painting("uniform vec2 v; uniform int n;", "v, n, 1"));
    for (set, complaint) in [
        ("v=1", "v takes 2 numbers"),
        ("v=1,2,3,4", "v takes 2 numbers"),
        ("v=1,nan", "v takes 2 numbers"),
        ("v=1,1e39", "v takes 2 numbers"),
        ("n=0.5", "n takes a whole number"),
        ("w=1", "its parameters are: v, n"),
    ] {
        sandbox.run(&format!("run a.frag --set {set} --out a.png")).expect(2, &[complaint]);
    }
    sandbox.write("a.frag", painting("uniform sampler2D s[200000];", "texture2D(s[0], vec2(0))"));
    sandbox.run("run a.frag --out a.png").expect(2, &["more than 1024 uniforms"]);
}

#[test]
fn a_notebooks_placeholders_are_filled_with_constants() {
    let declarations = "const float radius = ${radius}; // ${unused}";
    assert_holds(
        declarations,
        "radius == 2.5 && 3. - ${shift} == 5.",
        "--set radius=2.5 --set shift=-2",
    );
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", painting(declarations, "radius == 1."));
    sandbox.run("run a.frag --size 200x100 --out a.png").expect(0, &["--set radius=NUMBER"]);
    assert!(sandbox.picture("a.png") == flat(WHITE));
    sandbox.run("check a.frag --set radius=7 --emit b.frag").expect(1, &["a.frag:1:22", "[blank]"]);
    sandbox.run("run b.frag --size 200x100 --out a.png").expect(0, &[]);
    assert!(sandbox.picture("a.png") == flat([0; 3]));
}

#[test]
fn a_sampler_takes_a_picture_or_noise() {
    let sandbox = Sandbox::new();
    sandbox.write("p.png", picture::encode_png(&quarters(8, 4)));
    // Two pictures along, since Shadertoy's repeat.
    let lookup = toy("texture(iChannel1, p / iChannelResolution[1].xy + 2.)");
    assert!(drawn(&sandbox, &lookup, "--set iChannel1=p.png") == quarters(8, 4));
    assert!(drawn(&sandbox, &lookup, "").pixels().all(|pixel| pixel.0 == [0; 3]));
    let noise = drawn(&sandbox, &lookup, "--set iChannel1=noise");
    assert!(std::collections::BTreeSet::from_iter(noise.iter()).len() > 60);

    let mixed = painting(
        "uniform sampler2D pair[2]; uniform samplerCube sky;",
        "texture2D(pair[0], vec2(0)).r, texture2D(pair[1], vec2(0)).g, textureCube(sky, vec3(-0.5, -0.5, 1)).b, 1",
    );
    let options = "--set pair[0]=black --set pair[1]=white --set sky=p.png";
    assert_eq!(drawn(&sandbox, &mixed, options)[(0, 0)].0, [0, 255, 255]);
    sandbox.run("run a.frag --set sky=gone.png --out a.png").expect(2, &["gone.png", "No such"]);
}

#[test]
fn the_previous_frame_comes_back_with_its_alpha() {
    let sandbox = Sandbox::new();
    let counter = "uniform sampler2D backbuffer; uniform vec2 resolution;
        void main() {
            vec4 last = texture2D(backbuffer, gl_FragCoord.xy / resolution);
            gl_FragColor = vec4(last.a, last.gb, last.a + 2. / 255.);
        }";
    assert_eq!(drawn(&sandbox, counter, "--frames 11")[(0, 0)].0, [20, 0, 0]);
    sandbox.write("p.png", picture::encode_png(&quarters(2, 2)));
    let seeded = drawn(&sandbox, counter, "--frames 3 --set start-from=p.png");
    assert_eq!([seeded[(7, 0)].0, seeded[(0, 3)].0], [[255, 255, 0], [255, 0, 255]]);

    sandbox.run("run a.frag --size 8x4 --frames 3 --out f%d.png").expect(0, &[]);
    let films = sandbox.list("").into_iter().filter(|name| name.starts_with('f'));
    assert_eq!(Vec::from_iter(films.map(|name| sandbox.picture(&name)[(0, 0)][0])), [0, 2, 4]);
}

#[test]
fn a_codea_pair_draws_in_points_and_blends() {
    let sandbox = Sandbox::new();
    let vertex = "uniform mat4 modelViewProjection; attribute vec4 position;
        void main() { gl_Position = modelViewProjection * (position - vec4(4, 0, 0, 0)); }";
    let [first, second] = ["1, 0, 0, 1", "0, 1, 0, 0.2"].map(|colour| painting("", colour));
    let lua = format!("a = [[{vertex}]]\nb = [[{first}]]\nc = [[{second}]]");
    let sides = |picture: Picture| [picture[(7, 0)].0, picture[(8, 0)].0];
    assert_eq!(sides(drawn(&sandbox, &lua, "--scale 2")), [RED, [0; 3]]);
    assert_eq!(sides(drawn(&sandbox, &lua, "--scale 2 --scene 2")), [[0, 51, 0], [0; 3]]);
    sandbox.run("run a.frag --scene 3 --out a.png").expect(2, &["it holds 2"]);

    sandbox.write(
        "a.vert",
        "attribute mat3 m; attribute vec4 spot; void main() { gl_Position = spot + m[1].x; }",
    );
    assert_eq!(drawn(&sandbox, &first, "--vertex a.vert --set spot=clip")[(0, 3)].0, RED);
}

#[test]
fn a_demos_name_beats_a_files_and_a_slip_lists_the_demos() {
    let sandbox = Sandbox::new();
    sandbox.write("sdf", painting("", "1, 0, 0, 1"));
    sandbox.run("run sdf --size 200x100 --out demo.png").expect(0, &[]);
    sandbox.run("run ./sdf --size 200x100").expect(0, &["retro-gles-out/sdf-1.png"]);
    assert!(sandbox.picture("demo.png") != flat(RED));
    assert!(sandbox.picture("retro-gles-out/sdf-1.png") == flat(RED));
    sandbox.run("run sfd --out a.png").expect(2, &["life, labyrinth, sdf", "No such file"]);
    sandbox.run("run sdf --dialect regl --out a.png").expect(2, &["./sdf"]);
}

#[test]
fn a_shader_that_does_not_compile_is_bad_input_at_its_own_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", "// é\r\nvoid main() {\r\n  gl_FragColor = vec4(nothing);\r\n}");
    sandbox.run("run a.frag --out a.png").expect(2, &["a.frag:3:23", "nothing"]);

    sandbox.write(
        "a.frag",
        "uniform float time;\n\n\nvoid main() {\n  gl_FragColor = vec4(tan(gl_FragCoord.x));\n}",
    );
    let fault = [("REWRITE", "tan(|nat(")];
    finish(&mut sandbox.on_faulty_driver(&fault, "run a.frag --out a.png"))
        .expect(2, &["the driver would not compile", "a.frag:5:23"]);
    finish(&mut sandbox.on_faulty_driver(&[("SKIP", "tan(")], "run a.frag --out a.png"))
        .expect(3, &["draws nothing"]);

    sandbox.write("a.frag", painting("", "dFdx(gl_FragCoord.x)"));
    let hidden = ("MESA_EXTENSION_OVERRIDE", "-GL_OES_standard_derivatives");
    finish(sandbox.command("run a.frag --out a.png").envs([hidden]))
        .expect(3, &["needs GL_OES_standard_derivatives"]);
    assert_eq!(sandbox.list(""), ["a.frag"]);
}

#[test]
fn a_shader_without_buffers_has_no_copying_programs_compiled() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", toy("texture(iChannel0, p)"));
    let copies = |options: &str| {
        let ran = sandbox.run(&format!("source a.frag {options}")).expect(0, &["mainImage"]);
        ran.stdout.contains("copy.frag")
    };
    assert_eq!(["", "--set iChannel0=previous"].map(copies), [false, true]);
}

#[test]
fn a_frame_that_never_ends_times_out_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", painting("uniform float time;", "tan(time * gl_FragCoord.x)"));
    for command in ["run a.frag --out a.png", "run a.frag --frames 9 --out a.gif", "bench a.frag"] {
        let command = format!("{command} --timeout 0.5");
        finish(&mut sandbox.on_faulty_driver(&[("HANG", "tan(")], &command))
            .expect(2, &["a.frag: timed out", "0.5 s", "--timeout"]);
    }
    assert_eq!(sandbox.list(""), ["a.frag"]);
}

#[test]
fn bench_and_compare_take_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", painting("uniform vec3 tint;", "tint, 1"));
    let timed =
        sandbox.run("bench a.frag --size 64x64 --seconds 0.01 --json").expect(0, &[]).json();
    assert_eq!(timed["results"][0]["demo"], "a.frag");
    assert!(timed["results"][0]["frames"].as_u64().unwrap() > 0);

    sandbox.write("red.png", picture::encode_png(&flat(RED)));
    sandbox.run("compare a.frag --against red.png --set tint=1,0,0").expect(0, &["Pass"]);
    sandbox.run("compare a.frag --against red.png --set tint=0,0,1").expect(1, &["Fail"]);
}

#[test]
fn saving_reloads_and_an_error_keeps_the_last_good_shader() {
    let sandbox = Sandbox::new();
    let rename_in = |text: &str| {
        sandbox.write("a.frag~", text);
        std::fs::rename(sandbox.path("a.frag~"), sandbox.path("a.frag")).unwrap();
    };
    sandbox.write("a.frag", painting("uniform float x;", "x, 0, 0, 1"));
    let desktop = Desktop::bare(&mut sandbox.command("run a.frag --size 200x100 --set x=1"), 1.0);
    desktop.wait_to_show(&flat(RED));
    desktop.wait_to_idle();
    sandbox.write("a.frag", painting("uniform float y, x;", "y, x, 0, 1"));
    desktop.wait_to_show(&flat(GREEN));
    rename_in(&painting("uniform float x;", "0, 0, x, 1"));
    desktop.wait_to_show(&flat(BLUE));

    rename_in(&painting("", "slip"));
    desktop.wait_to_idle();
    desktop.press("s");
    wait_for("a picture", || sandbox.path("retro-gles-out/a-1-1.png").exists());
    assert!(sandbox.picture("retro-gles-out/a-1-1.png") == flat(BLUE));
    rename_in(&painting("", "1"));
    desktop.wait_to_show(&flat(WHITE));
    desktop.wait_to_idle();
    desktop.quit().expect(0, &["a.frag:2:35", "reloaded a.frag"]);
}

#[test]
fn the_mouse_arrives_in_each_hosts_units() {
    for (declarations, condition) in [
        ("uniform vec2 mouse;", "distance(mouse, vec2(0.3, 0.8)) < 0.01"),
        ("uniform vec2 u_mouse;", "u_mouse == vec2(60.5, 79.5)"),
        ("", "iMouse == vec4(50, 69, -40, -89)"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.frag", painting(declarations, condition));
        let desktop = Desktop::bare(&mut sandbox.command("run a.frag --size 100x50"), 2.0);
        desktop.act("mousemove 40 10 mousedown 1 mousemove 50 30 mouseup 1 mousemove 60 20");
        desktop.wait_to_show(&flat(WHITE));
    }
}

#[test]
fn keys_reach_the_uniforms_and_the_emulation() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        painting(
            "uniform lowp float x; uniform highp float zero;",
            "x == zero + 26. / 256., x == zero + 0.1, 0, 1",
        ),
    );
    let desktop = Desktop::bare(&mut sandbox.command("run a.frag --size 200x100"), 1.0);
    desktop.press("plus");
    desktop.wait_to_show(&flat(GREEN));
    desktop.press("bracketleft plus plus c");
    desktop.wait_to_show(&flat(RED));
    desktop.quit().expect(0, &["retro-gles run a.frag", "--emulate sgx543", "x=0.1"]);
}
