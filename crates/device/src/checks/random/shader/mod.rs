//! Random shaders, each written beside a closure that computes the same. Nothing parses the text.
//!
//! All values are whole numbers, and each expression knows a bound on its size. Where a result might
//! pass what the precision holds exactly, its operands are first folded back by `mod`. So
//! `v = mod(v + u[i].x * w, 16.0) - 8.0` has one right answer on every GPU, in half floats too, and
//! one wrong step anywhere changes the colour by eight levels or more.

mod expressions;
mod functions;
mod statements;

use std::rc::Rc;

use glam::{Vec2, Vec4};

use self::functions::Function;
use self::statements::{Flow, Statement};
use crate::checks::Flaw;
use crate::checks::model::{Fragment, Range};
use crate::checks::script::{SIDE, Script, cells};
use crate::checks::shader::Shader;
use crate::gl::Call::Uniform;
use crate::gl::enums::TRIANGLES;
use crate::gl::{Form, Shape};

/// The picture has this many cells each way. They are 3 pixels wide, so neighbours in a quad differ.
const CELLS: i32 = 10;
/// The length of every array.
const LENGTH: usize = 4;

/// The state of one run of a shader. With no recursion, each variable has a slot of its own.
#[derive(Clone, Default)]
struct Machine {
    /// A scalar fills all four numbers of its slot.
    slots: Vec<Vec4>,
    is_front: bool,
    is_discarded: bool,
    /// The known faults of drivers that this run could have met.
    flaws: Vec<Flaw>,
}

type Run<T> = Rc<dyn Fn(&mut Machine) -> T>;

/// A float or a vector of them that can be named, such as `v2` or `pairs[i].a`.
#[derive(Clone)]
struct Variable {
    text: String,
    width: usize,
    slot: Run<usize>,
    access: Access,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Uniform,
    Global,
    Local,
}

/// An array, with the members of each element: their text and their widths.
#[derive(Clone)]
struct Array {
    name: String,
    members: &'static [(&'static str, usize)],
    first_slot: usize,
    access: Access,
}

/// What can be named at a place in the shader.
#[derive(Clone, Default)]
struct Scope {
    variables: Vec<Variable>,
    arrays: Vec<Array>,
    /// Values of the struct `Pair`, by their text and their first slot.
    pairs: Vec<(String, usize)>,
    /// The counters of the loops around it that may index an array, by name and slot.
    counters: Vec<(String, usize)>,
    /// How many times the loops around it repeat it, at most.
    repeats: u32,
    loops: u32,
    /// The width that a `return` gives, or 0 in a function that gives nothing.
    returns: usize,
    is_main: bool,
}

/// The members of the struct `Pair`.
const PAIR: &[(&str, usize)] = &[(".a", 3), (".b", 1)];
const STRUCTS: [(&str, &str); 2] = [
    ("Pair", "struct Pair { vec3 a; float b; };"),
    ("Outer", "struct Outer { vec2 c; Pair pair; };"),
];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    /// With numbers that need the 16 bits of highp.
    Wide,
    /// With more live values than most GPUs have registers.
    Crowded,
    /// With loops that a compiler need not take.
    Unbounded,
}

struct Generator<'s, 'a> {
    s: &'s mut Script<'a>,
    style: Style,
    is_fragment: bool,
    scope: Scope,
    functions: Vec<Function>,
    /// As each run starts: the uniforms and the globals are set.
    machine: Machine,
    /// How many more statements there may be, once loops are unrolled and calls inlined.
    budget: i32,
}

fn type_name(width: usize) -> &'static str {
    ["float", "vec2", "vec3", "vec4"][width - 1]
}

/// `rest`, after those of `declarations` whose names it uses.
fn with_needed(declarations: &[(String, String)], rest: String) -> String {
    declarations.iter().rev().fold(rest, |rest, (name, text)| {
        if uses(&rest, name) { format!("{text}\n{rest}") } else { rest }
    })
}

fn uses(text: &str, name: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == name)
}

pub fn write(s: &mut Script, seed: u64) {
    let style = match seed % 8 {
        3 => Style::Wide,
        5 => Style::Crowded,
        7 => Style::Unbounded,
        _ => Style::Plain,
    };
    let is_fragment = !seed.is_multiple_of(3);
    s.needs(style != Style::Wide || !is_fragment || s.facts.has_wide_floats(), "highp");
    let scope = Scope { repeats: 1, ..Scope::default() };
    let machine = Machine { flaws: vec![Flaw::Miscompiled], ..Machine::default() };
    let mut generator =
        Generator { s, style, is_fragment, scope, functions: Vec::new(), machine, budget: 0 };
    let (mut globals, uniforms) = generator.globals();
    for _ in 0..if style == Style::Crowded { 1 } else { 3 } {
        globals.push(generator.function());
    }
    let input = generator.variable("x".into(), 4, Access::Local);
    let Statement { text, run } = generator.main();
    let source = if is_fragment { "floor(shade + 0.5)" } else { "value" };
    let main = format!("vec4 x = {source};\n{text}");
    let whole = with_needed(&globals, main.clone());
    let globals = &whole[..whole.len() - main.len()];

    let (mut vertices, mut colours) = (Vec::new(), Vec::new());
    for cell in cells(CELLS, CELLS) {
        let (mut machine, value) = (generator.machine.clone(), generator.numbers());
        (machine.slots[input], machine.is_front) = (value, generator.s.random.bool());
        let mut quad = generator.s.quad(cell, |_| (0.0, value));
        if !machine.is_front {
            quad.reverse();
        }
        vertices.extend(quad);
        let Flow::Return(colour) = run(&mut machine) else { unreachable!("main gives a colour") };
        colours.push(((!machine.is_discarded).then_some(colour), machine.flaws));
    }
    let side = (SIDE / CELLS) as f32;
    let model = move |it: &Fragment| {
        let cell = (Vec2::new(it.frag_coord.x, it.frag_coord.y) / side)
            .floor()
            .min(Vec2::splat(CELLS as f32 - 1.0));
        let (colour, flaws) = &colours[(cell.y * CELLS as f32 + cell.x) as usize];
        if flaws.iter().any(|&flaw| it.has(flaw)) {
            Some(Range::ANY)
        } else {
            colour.map(Into::into)
        }
    };
    let shader = match is_fragment {
        true => Shader::new(["", globals], ["", &main], model),
        false => Shader::new([globals, ""], [&main, "gl_FragColor = shade;"], model),
    };
    s.program(if style == Style::Unbounded { shader.optional() } else { shader.large() });
    let is_used = |name: &str| uses(globals, name.split('[').next().unwrap_or(name));
    for (shape, name, numbers) in uniforms.into_iter().filter(|(_, name, _)| is_used(name)) {
        s.call(Uniform(shape, name.into(), numbers));
    }
    s.allow(1.0);
    s.note(format!("in the {} shader", if is_fragment { "fragment" } else { "vertex" }));
    s.draw(TRIANGLES, &vertices);
}

/// A uniform's form, name and numbers.
type Setting = (Shape, String, Vec<f32>);

impl Generator<'_, '_> {
    /// Stored values lie from minus half of this to below plus half.
    fn modulus(&self) -> f32 {
        if self.style == Style::Wide { 4096.0 } else { 16.0 }
    }

    /// The largest result that is sure to be exact.
    fn limit(&self) -> f32 {
        if self.style == Style::Wide { 60_000.0 } else { 1000.0 }
    }

    fn numbers(&mut self) -> Vec4 {
        let half = self.modulus() as i32 / 2;
        Vec4::from([(); 4].map(|()| self.s.random.i32(-half..half) as f32))
    }

    fn new_slot(&mut self, value: Vec4) -> usize {
        self.machine.slots.push(value);
        self.machine.slots.len() - 1
    }

    /// A name that nothing else has, for the next slot.
    fn new_name(&self, letter: char) -> String {
        format!("{letter}{}", self.machine.slots.len())
    }

    /// Brings a variable into scope, and gives its slot.
    fn variable(&mut self, text: String, width: usize, access: Access) -> usize {
        let slot = self.new_slot(Vec4::ZERO);
        self.scope.variables.push(Variable { text, width, slot: Rc::new(move |_| slot), access });
        slot
    }

    /// The declarations before the functions, and how the uniforms among them are set.
    fn globals(&mut self) -> (Vec<(String, String)>, Vec<Setting>) {
        let mut settings = Vec::new();
        for (name, members) in [("u", &[("", 4)][..]), ("pairs", PAIR)] {
            let first_slot = self.machine.slots.len();
            for (index, &(member, width)) in
                (0..LENGTH).flat_map(|at| members.iter().map(move |it| (at, it)))
            {
                let value = self.numbers();
                self.new_slot(if width == 1 { Vec4::splat(value.x) } else { value });
                let name = format!("{name}[{index}]{member}");
                settings.push((
                    Shape::Vector(width, Form::Fv),
                    name,
                    value.to_array()[..width].into(),
                ));
            }
            self.scope.arrays.push(Array {
                name: name.into(),
                members,
                first_slot,
                access: Access::Uniform,
            });
        }
        let (slot, start) = (self.variable("g".into(), 4, Access::Global), self.numbers());
        self.machine.slots[slot] = start;
        let [x, y, z, w] = start.to_array();
        let global = format!("vec4 g = vec4({x:?}, {y:?}, {z:?}, {w:?});");
        let own =
            [("u", "uniform vec4 u[4];"), ("pairs", "uniform Pair pairs[4];"), ("g", &global)];
        let declarations =
            STRUCTS.into_iter().chain(own).map(|(name, text)| (name.into(), text.into()));
        (declarations.collect(), settings)
    }
}
