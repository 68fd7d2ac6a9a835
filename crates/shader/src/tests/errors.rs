//! Bad, odd and hostile shader text.

use crate::dialects::UserSource;
use glsl::{Error, Options, Precision, Profile, Repair, limits};

fn prepare(bytes: &[u8]) -> Result<String, Error> {
    let source = UserSource::new("f", bytes);
    crate::check::check(&source);
    let repair = Some(Repair { halves: Precision::High, pixels: [64, 64], uniform_rows: 8 });
    let options = Options {
        emulate: Some(Profile::Mali400),
        only_appendix_a: true,
        repair,
        ..Options::default()
    };
    crate::dialects::user(&source, &options).map(|program| program.fragment.text)
}

#[test]
fn what_cannot_be_rewritten_is_named_with_its_place() {
    for (line, expected) in [
        ("1. << 2;", "f:2:1: `<<` does not take (float, int)"),
        ("1u + 2;", "f:2:1: `+` does not take (uint, int)"),
        ("switch (1) { case 1: case 1: break; }", "f:2:22: the `switch` already has this label"),
        ("switch (1) { case 1: { case 2: ; } }", "f:2:24: a label must be directly inside"),
        ("dvec2 a;", "f:2:1: `dvec2` is not a type"),
        ("sampler3D a;", "f:2:1: OpenGL ES 2.0 has no textures for a `sampler3D`"),
        ("float a[3] = float[](1., 2.);", "f:2:14: expected float[3], found float[2]"),
        ("float a[];", "f:2:7: array `a` needs a size"),
        ("mat2x3(1) * vec3(1);", "f:2:1: `*` does not take (mat2x3, vec3)"),
        ("/* é */ vec2 a = vec3(1);", "f:2:18: expected vec2, found vec3"),
        ("float a = bitCount(1);", "f:2:11: `bitCount` is not a function"),
        ("mix(1., 2.);", "f:2:1: `mix` does not take (float, float)"),
        ("gl_FragCoord.x = 1.;", "f:2:1: `gl_FragCoord` is read-only"),
        ("gl_FragColor[4];", "f:2:14: index 4 is outside vec4"),
        ("float a float b;", "f:2:9: expected `,` or `;` after `a`, found `float`"),
        ("struct gl_FragColor { int a; };", "f:2:1: names that begin with `gl_` are reserved"),
        ("main();", "f:2:1: `main` calls itself"),
        ("/* open", "f:2:1: this comment has no `*/`"),
        ("#if 1", "f:2:2: this `#if` has no `#endif`"),
        ("#include \"common/cover.vert\"", "f:2:2: cannot include common/cover.vert"),
        ("#include \"../.ssh/id_rsa\"", "f:2:2: `#include` takes a relative path that ends in"),
        ("{", "f:3:1: the shader ends too soon"),
    ] {
        let error =
            prepare(format!("void main() {{\n{line}\n}}").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{line} gave {error}");
    }
    assert_eq!(prepare(b"").unwrap_err().to_string(), "f:1:1: the shader has no `void main()`");
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let text = "// déjà vu\n#define A \\\n 1.\nvoid main() { gl_FragColor.x = A; }\n";
    let marked = format!("\u{feff}{text}");
    let variants: [Vec<u8>; 6] = [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in variants {
        assert_eq!(prepare(&bytes).unwrap(), prepare(text.as_bytes()).unwrap());
    }
}

#[test]
fn size_and_expansion_are_limited() {
    let calls = (0..30).map(|n| format!("void f{}() {{ f{n}(); f{n}(); }}", n + 1));
    let calls = format!("void f0() {{}} {}", String::from_iter(calls));
    let doubling: String = (0..60).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    for (text, expected) in [
        (" ".repeat(limits::SOURCE_BYTES + 1), "the file is larger"),
        (doubling + "M60", "macros expand to more"),
        (
            format!("#define F(x) x\n{}1{}", "F(".repeat(99), ")".repeat(99)),
            "macro calls are nested",
        ),
        (format!("#if {}", "(".repeat(9999)), "the condition is nested"),
        ("a".repeat(limits::TOKEN_BYTES + 1), "this is longer"),
        (calls + "void main() { f30(); }", "with its calls inlined, `f2"),
        ("float a[2000000000];".into(), "the variables hold more"),
    ] {
        let message = prepare(text.as_bytes()).unwrap_err().message;
        assert!(message.starts_with(expected), "{message}");
    }
}

/// A megabyte is the stack of a program on Windows, and of a WebAssembly module.
#[test]
fn the_deepest_code_allowed_fits_a_small_stack() {
    let shapes = [
        ("sin(", "a", ")"),
        ("a + ", "a", ""),
        ("a += ", "a", ""),
        ("a, ", "a", ""),
        ("- ", "a", ""),
        ("b ? a : ", "a", ""),
        ("if (b) a++; else ", "a++", ""),
        ("for (int i = 0; i < 1; i++) ", "a++", ""),
        ("do ", "a++", "; while (b)"),
        ("{", "a++", ";}"),
        ("while (b) ", "a++", ""),
        ("switch (1) { default: ", "a++", ";}"),
        ("n ^ ", "n", ""),
        ("list[", "n", "]"),
        ("int[](", "n", ")[0]"),
    ];
    let run = move || {
        for (before, middle, after) in shapes {
            let nest = |depth: usize| {
                let (before, after) = (before.repeat(depth), after.repeat(depth));
                prepare(
                    format!("void main() {{ float a; bool b; int n, list[2]; {before}{middle}{after}; }}")
                        .as_bytes(),
                )
            };
            let depths: Vec<_> = (0..=limits::NESTING).collect();
            let refused = depths.partition_point(|&depth| nest(depth).is_ok());
            assert!(refused >= 100, "{before} stops at {refused}");
            for depth in [refused, 20_000] {
                assert!(nest(depth).unwrap_err().message.contains("nested more than"), "{before}");
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn damaged_shaders_are_refused_or_come_out_readable() {
    let words: Vec<_> = include_str!("shaders/everything.frag").split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..1000 {
        let mut damaged = words.clone();
        damaged[random.usize(..words.len())] = words[random.usize(..words.len())];
        match prepare(damaged.join(" ").as_bytes()) {
            Ok(text) => {
                crate::dialects::user(
                    &UserSource::new("out", text.as_bytes()),
                    &Options::default(),
                )
                .unwrap();
                accepted += 1;
            }
            Err(error) => assert_eq!(error.location.file, "f", "{error}"),
        }
    }
    assert!(accepted > 20, "only {accepted} got past the front end");
}

#[test]
fn a_long_table_is_not_deep() {
    let text = format!(
        "void main() {{ gl_FragColor.x = float[]({}1.)[int(gl_FragCoord.x)]; }}",
        "-2., ".repeat(5000)
    );
    assert!(prepare(text.as_bytes()).unwrap().contains("[5000] = 1.0"));
}

#[test]
fn a_hash_is_refused_where_integers_are_narrow() {
    let narrow = |code: &str| {
        let text = format!("void main() {{ int n = int(gl_FragCoord.x); {code}; }}");
        let options = Options { integer_bits: 16, ..Options::default() };
        crate::dialects::user(&UserSource::new("f", text.as_bytes()), &options)
            .err()
            .map(|error| error.message)
    };
    assert_eq!(narrow("n = n >> 2 & 3"), None);
    for code in ["n = (n ^ 5) * 1103515245", "n <<= 20", "floatBitsToInt(gl_FragCoord.x)"] {
        assert_eq!(
            narrow(code).unwrap(),
            "this needs 32-bit integers, and this GPU's keep 16 bits"
        );
    }
}
