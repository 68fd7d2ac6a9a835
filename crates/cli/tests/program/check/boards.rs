//! Each board's forecast, and what `--emulate` refuses.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn toy(functions: &str, body: &str) -> String {
    format!(
        "{functions} void mainImage(out vec4 colour, vec2 pixel) {{
            vec4 v = pixel.xyyx / iResolution.x; {body}; colour = v; }}"
    )
}

/// Many steps, one after the other, that keep little at a time.
fn chain(steps: usize) -> String {
    toy("", &"v = abs(v.yzwx * v - 0.6);".repeat(steps))
}

/// Many vectors that are all kept until the end.
fn hoard(count: usize) -> String {
    let made = (0..count).map(|at| format!("v = sin(v.yzwx * 3.0); vec4 kept{at} = v;"));
    let used = (0..count).map(|at| format!("v = v.wxyz * kept{at};"));
    toy("", &made.chain(used).collect::<String>())
}

fn boards(text: &str, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", text);
    sandbox.run(&format!("check a.frag --json --timeout 600 {options}")).json()["shaders"][0]["boards"].take()
}

/// The answers for pi3, mali400 and gc2000, and all the reasons.
fn answers(text: &str) -> (String, String) {
    let boards = boards(text, "--no-draw");
    let column = |key: &str| {
        Vec::from_iter(boards.as_array().unwrap().iter().filter_map(|it| it[key].as_str()))
            .join(" ")
    };
    assert_eq!(column("name"), "pi3 mali400 gc2000");
    (column("fits"), column("why"))
}

#[test]
fn each_refusal_has_its_reason_and_a_near_miss_has_none() {
    for (text, expected, why) in [
        (chain(20), "yes yes yes", ""),
        (chain(400), "yes yes no", "the board holds 256"),
        // A loop's body is in the code once, and code that nothing needs is not in it at all.
        (toy("", "for (int i = 0; i < 400; i++) v = abs(v.yzwx * v - 0.6)"), "yes yes yes", ""),
        (chain(400).replace("colour = v", "colour = pixel.xyxy"), "yes yes yes", ""),
        (hoard(4), "yes yes yes", ""),
        (hoard(60), "no yes no", "runs out of registers"),
        (toy("", "v = fwidth(v * v)"), "no yes yes", "GL_OES_standard_derivatives"),
        (toy("", "v.x = float(uint(pixel.x) * 2654435761u >> 28)"), "yes no no", "32-bit integers"),
        (toy("", "v.x = float(int(pixel.x) * 13 & 7)"), "yes yes yes", ""),
    ] {
        let (fits, reasons) = answers(&text);
        assert_eq!(fits, expected, "{reasons}\n{text}");
        assert!(reasons.contains(why) && reasons.is_empty() == why.is_empty(), "{reasons}");
    }
    let (_, reasons) = answers(&toy("uniform vec4 u[100];", "v += u[99]"));
    assert!(reasons.contains("more than 64 vectors of uniforms"), "{reasons}");
    // Between a shader that fits and one that does not, there are some too near the limit to call.
    let vivante =
        (100..400).step_by(20).map(|steps| boards(&chain(steps), "--no-draw")[2]["fits"].take());
    let mut vivante = Vec::from_iter(vivante);
    vivante.dedup();
    assert_eq!(vivante, ["yes", "maybe", "no"]);
}

#[test]
fn a_malis_vertex_shader_has_a_limit_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        "precision mediump float; varying vec4 v; void main() { gl_FragColor = v; }",
    );
    for (steps, phrase) in [(3, "fits pi3, mali400 and gc2000"), (150, "the board holds 512")] {
        let body = "v = sin(v.yzwx * v);".repeat(steps);
        let vertex = format!(
            "attribute vec4 position; varying vec4 v; void main() {{ gl_Position = v = position; {body} }}"
        );
        sandbox.write("a.vert", vertex);
        sandbox.run("check a.frag --vertex a.vert --no-draw").expect(0, &[phrase]);
    }
}

#[test]
fn the_frame_rate_follows_the_trips_that_really_run() {
    let estimates = |leaves_at: u32, options| {
        let body = format!(
            "for (int i = 0; i < 500; i++) {{ v = sin(v.yzwx + 0.1); if (float(i) > {leaves_at}.0 + v.x) break; }}"
        );
        boards(&toy("", &body), options)[0]["estimates"].take()
    };
    let rate = |it: &Value, screen: &str| it[screen]["frames_per_second"].as_f64().unwrap();
    let [short, long, unknown] =
        [estimates(10, ""), estimates(400, ""), estimates(10, "--no-draw")];
    assert_eq!((&short["trips_counted"], &unknown["trips_counted"]), (&true.into(), &false.into()));
    assert!(
        rate(&short, "720p") > 20.0 * rate(&long, "720p")
            && rate(&long, "720p") > rate(&unknown, "720p")
    );
    assert!((rate(&short, "720p") / rate(&short, "1080p") - 2.25).abs() < 1e-9);
    let at_scale = |more: f64| {
        rate(&short, "1080p") / (short["1080p"]["render_scale"].as_f64().unwrap() + more).powi(2)
    };
    assert!(at_scale(0.0) >= 30.0 && at_scale(0.05) < 30.0, "{short}");
}

#[test]
fn emulating_a_board_refuses_what_the_board_would() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("buffered")).unwrap();
    sandbox.write("buffered/buffer-a.glsl", toy("", ""));
    sandbox.write("buffered/image.glsl", toy("", "v = texture(iChannel0, v.xy)"));
    sandbox.write("slopes.frag", toy("", "v = dFdx(v * v)"));
    sandbox.write("hoard.frag", hoard(60));
    sandbox.write("long.frag", chain(400));
    for (what, refuses, takes, why) in [
        ("buffered", "mali400", "fp16", "cannot draw to"),
        ("buffered", "pi3", "pi3 --set buffer-format=bytes", "cannot draw to"),
        ("slopes.frag", "pi3", "gc2000", "GL_OES_standard_derivatives"),
        ("hoard.frag", "pi3", "fp16 --precision high", "registers"),
        ("long.frag", "gc2000", "pi3", "instructions"),
    ] {
        let run =
            |board| sandbox.run(&format!("run {what} --size 8x8 --out a.png --emulate {board}"));
        run(refuses).expect(3, &[why]);
        run(takes).expect(0, &[]);
        let check = format!("check {what} --size 8x8 --emulate {refuses}");
        sandbox.run(&check).expect(1, &["[does-not-fit]", why]);
    }
}

#[test]
fn a_folder_is_one_table_with_the_best_first() {
    let sandbox = Sandbox::new();
    let export = |name: &str, title: &str, code: String| {
        let shader = json!({
            "info": { "name": title, "username": "someone" },
            "renderpass": [{ "type": "image", "code": code }],
        });
        sandbox.write(name, shader.to_string());
    };
    export(
        "a.json",
        "Long <b>\u{1b}",
        format!("// You may not display or sell this shader.\n{}", chain(400)),
    );
    export("b.json", "Slow", toy("", "for (int i = 0; i < 99; i++) v = sin(v.yzwx)"));
    export(
        "c.json",
        "Quick",
        format!("// Do not show the sky. This shader is free to share.\n{}", chain(1)),
    );
    let table = sandbox
        .run("check . --timeout 600 --size 64x36 --report out")
        .expect(0, &["estimates", "gc2000: 2 fit, 0 may, 1 do not"])
        .stdout;
    let rows = Vec::from_iter(table.lines().filter(|line| line.contains("someone")));
    assert!(
        rows.iter().zip(["Quick", "Slow", "Long"]).all(|(row, title)| row.contains(title)),
        "{table}"
    );
    assert!(rows.len() == 3 && rows[0].ends_with("right") && !table.contains('\u{1b}'), "{table}");
    let forbidding = Vec::from_iter(table.lines().filter(|line| line.contains("forbids showing")));
    std::assert_matches!(forbidding[..], [line] if line.contains("a.json"));

    let page = std::fs::read_to_string(sandbox.path("out/index.html")).unwrap();
    assert!(page.contains("Long &lt;b&gt;") && page.contains("forbids showing"));
    assert_eq!(page.matches("alt=\"in 32-bit floats\"").count(), 2);
}
