//! The parser: what it accepts, how it groups, and what it says of the rest.

use retro_gles_glsl::{Error, Options, Stage, limits, read, write};

const GRAMMAR: &str = include_str!("grammar.frag");

fn compile(text: &str) -> Result<String, Error> {
    let options = Options::default();
    Ok(write(&read("f", text, Stage::Fragment, &options)?, &options)?.text)
}

#[test]
fn an_error_gives_its_place_what_was_expected_and_what_was_found() {
    for (line, expected) in [
        ("float a float b;", "2:9: expected `,` or `;` after `a`, found `float`"),
        ("a = 1.", "3:1: expected `;` after `1.`, found `}`"),
        ("a = (1. + 2.;", "2:13: expected `)` after `2.`, found `;`"),
        ("a = sin(1. 2.);", "2:12: expected `,` or `)` after `1.`, found `2.`"),
        ("a = 1. + ;", "2:10: expected an expression after `+`, found `;`"),
        ("a = b ? c;", "2:10: expected `:` after `c`, found `;`"),
        ("a = vec2;", "2:9: expected `(` after `vec2`, found `;`"),
        ("a = b[1;", "2:8: expected `]` after `1`, found `;`"),
        ("a.;", "2:3: expected a name after `.`, found `;`"),
        ("float if;", "2:7: expected a name after `float`, found `if`"),
        ("float vec2;", "2:7: expected a name after `float`, found `vec2`"),
        ("const 3;", "2:7: expected a type after `const`, found `3`"),
        ("else a;", "2:1: expected an expression after `{`, found `else`"),
        ("if a", "2:4: expected `(` after `if`, found `a`"),
        ("do a; until (b);", "2:7: expected `while` after `;`, found `until`"),
        ("for (int i = 0, i < 3; i++) ;", "2:19: expected `,` or `;` after `i`, found `<`"),
        ("precision float;", "2:11: expected `highp`, `mediump` or `lowp` after `precision`"),
        ("a = 1\u{200b};", "2:6: expected `;` after `1`, found the character '\\u{200b}'"),
        ("a = \"words\";", "2:5: expected an expression after `=`, found the character '\"'"),
        ("a = 1.2.3;", "2:5: `1.2.3` is not a valid number"),
        ("a = 3(1);", "2:5: only a function or a type can be called"),
        ("float f() { return 1.; }", "2:1: a function cannot be declared inside another"),
        ("float a[2] = {1., 2.};", "2:14: GLSL ES has no `{ }` initialisers"),
        ("float a[2][2];", "2:8: GLSL ES 1.00 and 3.00 have no arrays of arrays"),
        ("} uniform Lights { vec3 a; }; {", "2:3: GLSL ES 1.00 has no interface blocks"),
        ("} flat in vec2 a; {", "2:3: OpenGL ES 2.0 interpolates every varying"),
        ("} void f() return; {", "2:12: expected `{` or `;` after `)`, found `return`"),
        ("}", "3:1: expected a type after `}`, found `}`"),
        ("{", "3:1: the shader ends too soon: expected `}`"),
        ("/* open", "2:1: this comment has no `*/`"),
    ] {
        let error = compile(&format!("void main() {{\n{line}\n}}")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f:{expected}")), "{line} gave {error}");
    }
}

#[test]
fn operators_group_as_the_specification_says() {
    let shader = |code: &str| {
        let inputs = "uniform int i, j, k; uniform bool p, q, r; uniform vec2 v;";
        compile(&format!("{inputs} void main() {{ int a = 0, b = 0; {code}; }}")).unwrap()
    };
    // Each is compared with its right grouping, and with a wrong one.
    for (plain, right, wrong) in [
        ("i - j - k", "(i - j) - k", "i - (j - k)"),
        ("i + j * k", "i + (j * k)", "(i + j) * k"),
        ("i / j % k", "(i / j) % k", "i / (j % k)"),
        ("i << j + k", "i << (j + k)", "(i << j) + k"),
        ("i & j << k", "i & (j << k)", "(i & j) << k"),
        ("i ^ j & k", "i ^ (j & k)", "(i ^ j) & k"),
        ("i | j ^ k", "i | (j ^ k)", "(i | j) ^ k"),
        ("p && q == i < j", "p && (q == (i < j))", "(p && q) == (i < j)"),
        ("p ^^ q && r", "p ^^ (q && r)", "(p ^^ q) && r"),
        ("p || q ^^ r", "p || (q ^^ r)", "(p || q) ^^ r"),
        ("p || q ? r : p", "(p || q) ? r : p", "p || (q ? r : p)"),
        ("p ? q : r ? p : q", "p ? q : (r ? p : q)", "(p ? q : r) ? p : q"),
        ("a = p ? i : b = j", "a = (p ? i : (b = j))", "a = (p ? i : b), b = j"),
        ("a += b -= i, j", "(a += (b -= i)), j", "a += (b -= i, j)"),
        ("-v.x * v.y", "(-(v.x)) * v.y", "-(v.x * v.y)"),
        ("a+++b", "(a++) + b", "a + (++b)"),
    ] {
        assert_eq!(shader(plain), shader(right), "{plain}");
        assert_ne!(shader(plain), shader(wrong), "{plain}");
    }
}

#[test]
fn newer_keywords_are_names_in_an_older_shader() {
    let text = "float switch(float case) { case = 2. * case; return case; }
        int uint(float x) { return int(x); }
        void main() {
            float flat = 1., smooth = 2., layout = 3., default = 4., uvec2 = 5.;
            switch(flat);
            default = smooth + layout * uvec2 + float(uint(flat));
            gl_FragColor = vec4(default);
        }";
    assert!(compile(text).unwrap().contains("float(rg_user_uint(rg_user_flat))"));
}

#[test]
fn a_long_list_is_not_deep() {
    let names = Vec::from_iter((0..2 * limits::NESTING).map(|at| format!("a{at} = 1."))).join(", ");
    assert!(compile(&format!("void main() {{ float {names}; }}")).unwrap().contains("a799 = 1.0"));
}

/// Nothing may panic, an error must point into the file, and what is written must be read again.
#[test]
fn mutated_shaders_are_refused_in_place_or_come_out_readable() {
    compile(GRAMMAR).unwrap();
    let is_edge = |letter: char| !letter.is_alphanumeric();
    let pieces = GRAMMAR.split_inclusive(is_edge).flat_map(|piece| {
        let (word, edge) = piece.split_at(piece.len() - 1);
        [word, edge]
    });
    let pieces = Vec::from_iter(pieces.filter(|piece| !piece.is_empty()));
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let (mut mutant, at) = (pieces.clone(), random.usize(..pieces.len() - 8));
        let from = random.usize(..pieces.len() - 8);
        let replacement = pieces[from..from + random.usize(..8)].iter().copied();
        mutant.splice(at..at + random.usize(..4), replacement);
        if random.u8(..10) == 0 {
            mutant.truncate(at);
        }
        let text = mutant.concat();
        match compile(&text) {
            Ok(written) => {
                compile(&written).unwrap_or_else(|error| panic!("{error}, from\n{text}"));
                accepted += 1;
            }
            Err(Error { location, message }) => {
                let is_inside =
                    location.file == "f" && location.line <= text.lines().count().max(1);
                assert!(is_inside, "{location}: {message}, in\n{text}");
            }
        }
    }
    assert!(accepted > 100, "only {accepted} got past the front end");
}
