//! Random Shadertoy shaders that carry time, position, wide integers and infinities through every
//! kind of control flow.
//!
//! They are not chaotic: values grow slowly, and no test falls on a boundary. So two right ways to
//! work one out give the same picture.

use fastrand::Rng;

const VECTORS: [&str; 5] = ["a", "b", "shared_point", "ray.from", "list[1]"];

pub fn generate(seed: u64) -> String {
    let mut writer =
        Writer { random: Rng::with_seed(seed), functions: 0, loops: 0, may_return: "" };
    let mut text = String::from(
        "struct Ray { vec3 from; float far; };
        vec3 shared_point = vec3(0.5); Ray ray; vec3 list[2]; int band, bits; uniform float zero;
        mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }
        Ray moved(Ray it, float by) { it.from.z += by; return Ray(it.from, it.far + 0.25); }\n",
    );
    for number in 0..2 {
        writer.may_return = "return a.zxy;";
        let (body, result) = (writer.block(3, 2), writer.vector(1));
        text += &format!(
            "vec3 f{number}(vec3 a, inout vec3 b, float x) {{ float y = x; {body} return {result}; }}\n"
        );
        writer.functions += 1;
    }
    writer.may_return = "{ colour = sin(a.xyzx); return; }";
    let body = writer.block(7, 2);
    text + &format!(
        "void mainImage(out vec4 colour, vec2 pixel) {{
            band = int(pixel.x) / 4; bits = iFrame + 16777217; vec2 uv = pixel / iResolution.xy;
            vec3 a = vec3(uv, iTime), b = vec3(0.0, iTime * 0.5, 1.0); float x = iTime, y = uv.x;
            {body}
            colour = 0.5 + 0.2 * sin(vec4(a + b * 0.7, 0)) + 0.1 * cos(x + y + vec4(shared_point, 0))
                + 0.1 * sin(vec4(ray.from + list[1], 0) + ray.far) + 0.01 * float(bits % 7);
        }}"
    )
}

struct Writer {
    random: Rng,
    functions: usize,
    loops: usize,
    may_return: &'static str,
}

impl Writer {
    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.random.usize(..options.len())]
    }

    fn scalar(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self
                .pick(&["x", "y", "iTime", "0.3", "a.z", "b.y", "ray.far", "(iTime * 0.5)"])
                .into();
        }
        let [one, other] = [(); 2].map(|()| self.scalar(depth - 1));
        match self.random.u8(..12) {
            10 => format!("float({} % 5)", self.integer()),
            // The pixels on each side of an edge that moves get the infinity of that side.
            11 => {
                let across =
                    self.pick(&["gl_FragCoord.x", "abs(gl_FragCoord.x)", "float(band * 4)"]);
                let scaled = self.pick(&["/ zero", "* (1.0 / zero)", "* log(zero)"]);
                format!("clamp(({across} - iTime * 2.0) {scaled}, -1.0, 1.0)")
            }
            0 | 1 => format!("({one} {} {other})", self.pick(&["+", "-"])),
            2 => format!("({one} * {})", self.pick(&["0.5", "-0.75", "cos(iTime)"])),
            3 => format!("{}({one})", self.pick(&["sin", "cos", "-", "abs"])),
            4 => format!("{}({one}, {other})", self.pick(&["min", "max"])),
            5 => format!("({} ? {one} : {other})", self.test()),
            6 => format!("dot({}, vec3(0.25, -0.5, 0.125))", self.vector(depth - 1)),
            // Neither has a jump: they are triangle waves.
            7 => format!("abs(fract({one}) - 0.5)"),
            8 => format!("abs(mod({one} + 100.0, 3.0) - 1.5)"),
            _ => format!("mix({one}, {other}, 0.5 + 0.5 * sin(iTime))"),
        }
    }

    /// Never negative, and mostly too large for a float to hold.
    fn integer(&mut self) -> &'static str {
        self.pick(&[
            "bits",
            "(bits / 3 + band)",
            "(sin(iTime) > 0.0 ? 0x7f804021 : 0x10204083)",
            "(int(iDate.x) * 10000 + int(iTime) + 101)",
            "(bits % 1000 * 99991 + 7)",
        ])
    }

    fn vector(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.pick(&VECTORS).into();
        }
        let [one, other] = [(); 2].map(|()| self.vector(depth - 1));
        match self.random.u8(..8) {
            0 => format!("({one} {} {other}) * 0.5", self.pick(&["+", "-"])),
            1 => format!("vec3({}, ({one}).xz)", self.scalar(depth - 1)),
            2 => format!("({one} + {})", self.scalar(depth - 1)),
            3 => format!("({one}).{}", self.pick(&["yzx", "zzy"])),
            4 => format!("({} ? {one} : {other})", self.test()),
            5 => format!("vec3(turn(iTime) * ({one}).xy, {})", self.scalar(0)),
            6 => format!("(floor({one}) + fract({one}))"),
            _ => format!("sin({one})"),
        }
    }

    fn test(&mut self) -> &'static str {
        self.pick(&[
            "band % 2 == 0",
            "band % 3 == 1",
            "band > 5",
            "sin(iTime) > 0.0",
            "sin(iTime) < 0.0",
            "iTime > 1.0 && band < 9",
            "true",
        ])
    }

    fn block(&mut self, count: usize, depth: u32) -> String {
        (0..count).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let (vector, scalar) =
            (self.pick(&VECTORS), self.pick(&["x", "y", "a.z", "b[0]", "ray.far"]));
        match self.random.u8(..if depth == 0 { 12 } else { 17 }) {
            0 | 1 => format!("{vector} = {};", self.vector(2)),
            2 => format!("{scalar} {} {};", self.pick(&["=", "+=", "-="]), self.scalar(2)),
            3 if self.random.bool() => format!("bits = {} / 2 + 16777259;", self.integer()),
            3 => format!("{vector}.zx += {};", self.scalar(1)),
            4 => format!("ray = moved(ray, {});", self.scalar(1)),
            5 => format!("shared_point.y = {}++;", self.pick(&["x", "y", "a.z"])),
            6 => format!("{} ? (x = iTime) : (a.y += iTime, y = 0.5);", self.test()),
            7 => format!("{} || (y += iTime) > 1e9;", self.test()),
            8 if self.loops > 0 => {
                format!("if ({}) {};", self.test(), self.pick(&["break", "continue"]))
            }
            9 => format!(
                "if ({} && {}) {}",
                self.test(),
                self.pick(&["band > 11", "iTime < 21.0"]),
                self.may_return
            ),
            10 | 11 if self.functions > 0 => {
                let (function, place) =
                    (self.random.usize(..self.functions), self.pick(&["b", "list[0]"]));
                format!(
                    "a = f{function}({}, {place}, {});",
                    self.pick(&["a", "vec3(iTime)", "a.zyx + y"]),
                    self.pick(&["x", "2.0"])
                )
            }
            8..=11 => format!("{{ float x = y + iTime; {vector}.x = sin(x); }}"),
            12 | 13 => format!(
                "if ({}) {{ {} }} else {{ {} }}",
                self.test(),
                self.block(2, depth - 1),
                self.block(1, depth - 1)
            ),
            _ => self.repeat(depth),
        }
    }

    fn repeat(&mut self, depth: u32) -> String {
        self.loops += 1;
        let body = self.block(2, depth - 1);
        self.loops -= 1;
        match self.random.u8(..4) {
            0 => format!("for (int i = 0; i < 3; i++) {{ y += sin(iTime * float(i)); {body} }}"),
            1 => format!("for (float i = 0.0; i++ < 2.0; x += sin(a.z * 0.5 + i)) {{ {body} }}"),
            2 => format!("for (int i = band % 3; i > 0; i--) {{ {body} }}"),
            _ => format!("{{ int i = 0; do {{ {body} }} while (++i < 2); }}"),
        }
    }
}
