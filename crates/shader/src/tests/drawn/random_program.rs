//! Random GLSL ES 3.00 programs of integers, arrays and control flow, whose every result is defined.

use fastrand::Rng;

const TYPES: [&str; 2] = ["int", "uint"];
/// Where carries, signs and floats' precision go wrong.
const EDGES: [u32; 12] =
    [0, 1, 2, 7, 255, 0xff00, 0xffff, 0x0100_0001, 0x7fff_ffff, 0x8000_0000, 0xffff_0000, u32::MAX];

/// Declarations, and statements that leave their result in `uint result`.
pub fn generate(seed: u64) -> (String, String) {
    let mut writer = Writer { random: Rng::with_seed(seed), loops: 0, names: 0 };
    let mut declarations = String::from("struct Pair { int list[2]; uint tag; };\n");
    for ty in TYPES {
        let table = [(); 4].map(|()| writer.literal(ty)).join(", ");
        declarations += &format!(
            "const {ty} {ty}_table[] = {ty}[]({table});
            {ty} {ty}_a, {ty}_b, {ty}_list[4];
            {ty}[4] turned({ty} list[4]) {{ return {ty}[](list[1], list[2], list[3], list[0] + {ty}(1)); }}
            void bump(inout {ty} x) {{ x += {ty}(77); }}\n"
        );
    }
    // Not a loop: Mesa 22.3 can misread an array in one, after ES 3.00's `list = turned(list)`.
    let sums = [0, 1, 2, 3]
        .map(|at| format!("result = result * 31u + uint_list[{at}] + 11u * uint(int_list[{at}]);"));
    let statements = format!(
        "uint_a = pixel * 2654435769u; uint_b = pixel; int_a = int(uint_a * 69069u); int_b = int(pixel) - 128;
        int_list = int_table; uint_list = uint_table; Pair pair = Pair(int[](int_a, 3), uint_b);
        {}
        result = uint_a + 3u * uint_b + 5u * uint(int_a) + 7u * uint(int_b + pair.list[0] + 9 * pair.list[1]) + pair.tag;
        {}",
        writer.block(6, 2),
        sums.concat()
    );
    (declarations, statements)
}

struct Writer {
    random: Rng,
    loops: usize,
    names: usize,
}

impl Writer {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    fn literal(&mut self, ty: &str) -> String {
        let bits = if self.random.bool() { self.pick(&EDGES) } else { self.random.u32(..) };
        format!("{bits:#x}{}", if ty == "uint" { "u" } else { "" })
    }

    fn place(&mut self, ty: &str) -> String {
        match self.random.u8(..5) {
            0 => format!("{ty}_list[{}]", self.small(3)),
            1 if ty == "int" => format!("pair.list[{}]", self.small(1)),
            _ => format!("{ty}_{}", self.pick(&["a", "b"])),
        }
    }

    /// An int from 0 to `mask` that differs between pixels.
    fn small(&mut self, mask: u32) -> String {
        let name = self.pick(&["int_a", "int_b", "int(uint_a)", "int(uint_b)"]);
        format!("({name} >> {} & {mask})", self.random.u8(..5))
    }

    fn value(&mut self, ty: &str, depth: u32) -> String {
        if depth == 0 {
            return match self.random.u8(..5) {
                0 => self.literal(ty),
                1 => format!("{ty}_table[{}]", self.small(3)),
                _ => self.place(ty),
            };
        }
        let [a, b] = [(); 2].map(|()| self.value(ty, depth - 1));
        let (shift, other) = (self.pick(&["<<", ">>"]), self.pick(&TYPES));
        match self.random.u8(..14) {
            0 | 1 => format!("({a} {} {b})", self.pick(&["+", "-", "*"])),
            2 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            3 => format!("({a} {} {})", self.pick(&["&", "|", "^"]), self.literal(ty)),
            4 => format!("({a} {shift} {})", self.random.u8(..32)),
            5 => format!("({a} {shift} {})", self.small(31)),
            6 => format!("({a} ^ {b} {shift} {})", self.random.u8(..32)),
            // Neither is defined for a negative int.
            7 if ty == "int" => {
                format!("(({a} & 0x7fffffff) {} max({b}, 1))", self.pick(&["/", "%"]))
            }
            7 => format!("({a} {} max({b}, 1u))", self.pick(&["/", "%"])),
            8 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            9 => format!("({}({a}))", self.pick(&["~", "-"])),
            10 => format!("({} ? {a} : {b})", self.test(depth - 1)),
            11 => format!("{ty}(floatBitsToUint(float({})))", self.value(other, depth - 1)),
            12 => {
                let vector = format!("{}vec2", &ty[..1]);
                format!(
                    "({vector}({a}, {b}) {shift} uvec2(3, {}))[{}]",
                    self.small(31),
                    self.small(1)
                )
            }
            _ => format!("{ty}({})", self.value(other, depth - 1)),
        }
    }

    fn test(&mut self, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        match self.random.u8(..6) {
            0 => format!("({ty}_list {} {ty}_table)", self.pick(&["==", "!="])),
            _ => {
                let [a, b] = [(); 2].map(|()| self.value(ty, depth));
                format!("({a} {} {b})", self.pick(&["<", ">", "<=", ">="]))
            }
        }
    }

    fn block(&mut self, count: usize, depth: u32) -> String {
        (0..count).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        match self.random.u8(..if depth == 0 { 8 } else { 14 }) {
            0..=2 => format!("{} += {};", self.place(ty), self.value(ty, 2)),
            3 => format!(
                "{} {} {};",
                self.place(ty),
                self.pick(&["^=", "|=", "&=", "="]),
                self.value(ty, 1)
            ),
            4 => format!("{ty}_list = {} ? turned({ty}_list) : turned({ty}_table);", self.test(0)),
            5 => format!(
                "pair = Pair(int[](pair.list[1], {}), pair.tag * 3u);",
                self.value("int", 1)
            ),
            6 => format!("bump({});", self.place(ty)),
            7 if self.loops > 0 => {
                format!("if {} {};", self.test(0), self.pick(&["break", "continue"]))
            }
            7 => format!("{}++;", self.place(ty)),
            8 | 9 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.test(1),
                self.block(1, depth - 1),
                self.block(1, depth - 1)
            ),
            10 | 11 => self.switch(depth),
            _ => self.repeat(depth),
        }
    }

    fn switch(&mut self, depth: u32) -> String {
        let mut labels = ["case 0:", "case 1: case 5:", "case 2:", "default:"];
        self.random.shuffle(&mut labels);
        let mut text = format!("switch {} {{\n", self.small(7));
        for label in &labels[..3] {
            let early = if self.random.bool() {
                format!("if {} break;", self.test(0))
            } else {
                String::new()
            };
            let end = self.pick(&["break;", ""]);
            text += &format!("{label} {early} {} {end}\n", self.statement(depth - 1));
        }
        text + "}"
    }

    fn repeat(&mut self, depth: u32) -> String {
        self.names += 1;
        self.loops += 1;
        let (n, trips, body) =
            (format!("n{}", self.names), self.small(3), self.block(2, depth - 1));
        self.loops -= 1;
        match self.random.u8(..3) {
            0 => format!("for (int {n} = {trips}; {n} > 0; {n}--) {{ {body} }}"),
            1 => format!("{{ int {n} = {trips}; while ({n}-- > 0) {{ {body} }} }}"),
            _ => format!("{{ int {n} = {trips}; do {{ {body} }} while (--{n} > 0); }}"),
        }
    }
}
