//! Users' shaders: their dialects, and what the rewrites make of them.

use crate::dialects::{AttributeRole, Dialect, MouseUnits, Role, UserProgram, UserSource};
use glsl::{Extension, Floats, Options};

fn prepare_with(text: &str, options: &Options) -> UserProgram {
    crate::dialects::user(&UserSource::new("mine.frag", text.as_bytes()), options).unwrap()
}

fn prepare(text: &str) -> UserProgram {
    prepare_with(text, &Options::default())
}

/// The fragment shader on one line.
fn output(text: &str) -> String {
    prepare(text).fragment.text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

fn roles(program: &UserProgram) -> Vec<(&str, Option<Role>)> {
    program.uniforms.iter().map(|uniform| (&*uniform.name, uniform.role.clone())).collect()
}

#[test]
fn dialects_are_told_from_their_names() {
    for (declarations, dialect) in [
        ("uniform float time;", Dialect::GlslSandbox),
        ("uniform float time, frame;", Dialect::Twigl),
        ("uniform vec2 r;", Dialect::TwiglGeek),
        ("float late() { return t; }", Dialect::TwiglGeek),
        ("uniform vec2 u_resolution;", Dialect::GlslViewer),
        ("#ifdef PLATFORM_RPI\n#endif\n", Dialect::GlslViewer),
        ("varying vec2 vTexCoord; uniform float time;", Dialect::Codea),
        ("uniform vec2 iResolution; uniform float t;", Dialect::Regl),
        ("float late() { return iTime; }", Dialect::Shadertoy),
        ("// uniform float u_time;\nfloat r;", Dialect::GlslSandbox),
    ] {
        assert_eq!(
            prepare(&format!("{declarations} void main() {{}}")).dialect,
            dialect,
            "{declarations}"
        );
    }
}

#[test]
fn shadertoy_gets_only_the_uniforms_that_it_uses() {
    let program = prepare(
        "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel2, ivec2(iMouse), 0); }",
    );
    let [mouse, channel, size] = &roles(&program)[..] else { panic!("{:?}", program.uniforms) };
    assert_eq!(mouse, &("iMouse", Some(Role::Mouse(MouseUnits::Drag))));
    assert_eq!(channel, &("iChannel2", Some(Role::Channel(2))));
    assert_eq!(size.1, Some(Role::SizeOf("iChannel2".into())));
    assert!(!program.fragment.text.contains("iDate"));
    assert!(!program.may_leave_pixels);
}

#[test]
fn a_shader_may_declare_its_hosts_uniforms_itself() {
    let text = output("uniform float iTime; void mainImage(out vec4 c, vec2 p) { c.x = iTime; }");
    assert_eq!(text.matches("uniform").count(), 1);
}

#[test]
fn sandbox_samplers_are_the_previous_frame_and_wrong_types_get_nothing() {
    let program = prepare(
        "uniform sampler2D old; uniform vec4 mouse; void main() { gl_FragColor = texture2D(old, mouse.xy); }",
    );
    assert_eq!(roles(&program), [("old", Some(Role::Previous)), ("mouse", None)]);
}

#[test]
fn struct_uniforms_are_listed_by_field() {
    let program = prepare(
        "struct Lamp { float input[3]; }; uniform Lamp lamps[2]; void main() { gl_FragColor.x = lamps[1].input[0]; }",
    );
    let last = &program.uniforms[1];
    assert_eq!((&*last.name, &*last.output_name), ("lamps[1].input", "lamps[1].rg_user_input"));
    assert_eq!(last.array_length, Some(3));
}

const LUA: &str = "-- [[ main gl_FragColor ]]
first = shader([[
uniform mat4 modelViewProjection; uniform float gain; attribute vec4 position; attribute float odd;
void main() { gl_Position = modelViewProjection * position * gain * odd; }
]], [==[
uniform mediump float gain; void main() { gl_FragColor = vec4(gain); }
]==])
second = [[ void main() { gl_FragColor = nothing; } ]]";

#[test]
fn codea_pairs_come_out_of_lua() {
    let program = prepare(LUA);
    assert_eq!(
        (
            program.dialect,
            UserSource::new("main.lua", LUA.as_bytes()).pairs(),
            program.may_leave_pixels
        ),
        (Dialect::Codea, 2, true)
    );
    assert_eq!(
        roles(&program),
        [("gain", None), ("modelViewProjection", Some(Role::ModelViewProjection))]
    );
    let attributes: Vec<_> = program.attributes.iter().map(|attribute| attribute.role).collect();
    assert_eq!(attributes, [Some(AttributeRole::Position), None]);
    assert_has(&program.vertex.text, "uniform mediump float gain;");

    let second = UserSource { pair: 1, ..UserSource::new("main.lua", LUA.as_bytes()) };
    let error = crate::dialects::user(&second, &Options::default()).err().unwrap();
    assert_eq!(error.to_string(), "main.lua:8:42: no variable `nothing` is declared");
}

#[test]
fn global_initialisers_run_in_order_and_out_of_reach_of_locals() {
    let text =
        output("uniform float time; float a = time, b = a + 1.; void main() { float a = b; }");
    assert_has(&text, "a = time; b = a + 1.0; rg_main();");
}

#[test]
fn everything_starts_at_zero() {
    let text = output(
        "struct S { vec2 v[2]; }; mat2 m; float f(out int n) { if (n > 0) return 1.; }
         void main() { bool b; S s; int n; f(n); for (float i; i < 2.; i++) {} }",
    );
    for part in [
        "m = mat2(0.0);",
        "{ n = 0;",
        "return rg_result",
        "bool b = false;",
        "] = vec2(0.0);",
        "for (float i = 0.0;",
        "gl_FragColor = vec4(0.0);",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn missing_functions_are_supplied_without_taking_the_users_names() {
    let text = output(
        "float round(float x) { return 7.; } float rg_tanh, exp;
         void main() { int n = 7; n %= min(n, 3); float a[max(9 % 5, 2)]; gl_FragColor.x = tanh(round(exp)); }",
    );
    for part in [
        "float rg_tanh(float x)",
        "float rg_user_rgu_tanh;",
        "rg_tanh(round(rg_user_exp))",
        "rg_min(n, 3)",
        "n = rg_remainder(n, ",
        "float a[4];",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn newer_syntax_becomes_es_100() {
    let text = output(
        "#version 300 es\nin vec2 v_texcoord; out vec4 o; void main() { o.x = dFdx(v_texcoord.x) * 2 + 1.f; }",
    );
    assert_has(&text, "gl_FragColor.x = dFdx(v_texcoord.x) * 2.0 + 1.0;");
    assert_eq!(
        prepare(&text.replace("#version 100 #extension GL_OES_standard_derivatives : require", ""))
            .extensions,
        [Extension::Derivatives]
    );
}

#[test]
fn brackets_keep_the_order_of_arithmetic() {
    let line = "a = a - (b - a) * -(-b) / (a * b) + (a < b ? (a, b) : (a = b)) + (a + b);";
    assert_has(&output(&format!("void main() {{ float a, b; {line} }}")), line);
}

#[test]
fn macros_expand_as_in_c() {
    let text = output(
        "#define TWICE(x) (x + x)\n#define CALL TWICE\n#define JOIN(a, b) a##b\n#define x x\n/** stars **/
         #if defined(GL_ES) && (1 << 2) == 4 || 1 / 0\nfloat x = CALL(TWICE(1e1+JOIN(2, 0.)));\n#else\n'\n#endif
         void main() {}",
    );
    assert_has(&text, "float x = 10.0 + 20.0 + 10.0 + 20.0 + (10.0 + 20.0 + 10.0 + 20.0);");
}

#[test]
fn a_backslash_joins_lines_and_from_version_300_lengthens_a_comment() {
    let text = "void main() { float a\\\nb = 1\\\n2.; // \\\nab = 3.;\n}";
    assert_has(&output(text), "float ab = 12.0; ab = 3.0; }");
    assert_has(&output(&format!("#version 300 es\n{text}")), "float ab = 12.0; }");
}

#[test]
fn floats_force_samplers_and_position_too() {
    let text = "precision mediump float; uniform sampler2D s; void main() { highp int n; lowp vec4 c = texture2D(s, gl_FragCoord.xy); }";
    let with = |floats, has_highp| {
        prepare_with(text, &Options { floats, has_highp, ..Options::default() }).fragment.text
    };
    let high = with(Floats::High, true);
    assert!(!high.contains("mediump") && !high.contains("lowp"), "{high}");
    assert_has(&high, "uniform highp sampler2D s;");
    assert_has(&high, "texture2D(s, rg_FragCoord.xy)");
    assert_has(&with(Floats::Medium, true), "uniform mediump sampler2D s;");
    assert_has(&with(Floats::Declared, true), "lowp vec4 c");
    assert!(!with(Floats::High, false).contains("highp"));
}

#[test]
fn cost_follows_loops_through_calls() {
    let cost = |trips: u32| {
        prepare(&format!("void f() {{ for (int i = 0; i < {trips}; i++) gl_FragColor += sin(gl_FragCoord); }} void main() {{ f(); }}")).cost
    };
    assert_eq!(cost(1000), 100.0 * cost(10));
}

#[test]
fn driver_logs_point_at_the_users_text() {
    let shader =
        prepare("#define ONE 1.\nvoid main() {\n  float a = ONE +\n     sin(2.);\n}").fragment;
    let (index, text) =
        shader.text.lines().enumerate().find(|(_, line)| line.contains("sin")).unwrap();
    let (line, column) = (index + 1, text.trim_start().find("sin").unwrap() + 2);
    let log = format!(
        "0:{line}({column}): error: Mesa\n0({line}) : error C1: NVIDIA\nERROR: 0:{line}: ANGLE\nlink: failed"
    );
    let explained = "mine.frag:4:6: error: Mesa\nmine.frag:3:9: error C1: NVIDIA\nmine.frag:3:9: error: ANGLE\nlink: failed\n";
    assert_eq!(shader.explain(&log), explained);
}

#[test]
fn our_own_shaders_take_defines_and_name_what_is_missing() {
    let text =
        "#version 100\n#if SIZE > 1\nvarying vec2 place;\n#endif\nvoid main() { place = vec2(0); }";
    let files = |name: &str| (name == "a.vert").then(|| text.to_owned());
    let prepare = |name, size| {
        let defines = [("place", "spot".into()), (size, "2".into())];
        glsl::embedded(name, &files, &defines, &Options::default())
    };
    assert_has(&prepare("a.vert", "SIZE").unwrap().text, "varying vec2 spot;");
    assert_eq!(
        prepare("a.vert", "SIEZ").unwrap_err().to_string(),
        "a.vert:2:5: `SIZE` is not defined"
    );
    assert_eq!(prepare("absent.frag", "SIZE").unwrap_err().message, "no shader absent.frag");
}

#[test]
fn a_name_that_only_nvidia_reserves_is_changed() {
    let text = "void main() { float char = 1.; gl_FragColor = vec4(char); }";
    assert_has(&prepare(text).fragment.text, "vec4(rg_user_char)");
}
