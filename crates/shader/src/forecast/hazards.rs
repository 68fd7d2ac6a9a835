//! What two pictures from one machine cannot show: results that the language leaves undefined, and
//! integers past a board's range.
//!
//! Neither is worth a warning unless it reaches the picture. So each place that the survey notes is
//! drawn again in two ways that GPUs may go, and is reported only if they differ.

use std::collections::{BTreeMap, HashMap, HashSet};

use glsl::execute::Number;
use glsl::execute::pixels::{Observer, Running};
use glsl::tree::{Builtin, Expr, Op, Origin};
use glsl::{Format, Location, Module, Precision, Problem, Profile, Span};

use super::painter::{Halt, Onlooker, Painter, Pixel};
use super::sample::share_off;
use crate::boards::Trips;
use crate::check::Finding;

/// The percentage of the picture that a hazard must change.
const NOTICED: f64 = 0.5;
/// Each place takes another drawing.
const MOST_PLACES_TRIED: usize = 6;

/// A pass, and a place in it.
type Site = (usize, Span);

/// What is wrong with a function's first operand, if it can be; the test for that; and a value
/// that a lenient GPU might take in its place.
type Domain = (&'static str, fn(f32) -> bool, fn(f32) -> f32);

fn domain(expr: &Expr) -> Option<(Builtin, Domain)> {
    use Builtin::*;
    let Op::Builtin(builtin) = expr.op else { return None };
    let domain: Domain = match builtin {
        Pow => ("a negative base", |it| it < 0.0, f32::abs),
        Sqrt | Inversesqrt | Log | Log2 => ("a negative number", |it| it < 0.0, f32::abs),
        Asin | Acos => ("a number past 1 or -1", |it| it.abs() > 1.0, |it| it.clamp(-1.0, 1.0)),
        _ => return None,
    };
    Some((builtin, domain))
}

/// Notes hazards and counts loops' trips, while the shader is drawn in 32 bits.
pub struct Survey {
    profile: Profile,
    /// The frame that is being drawn.
    pub frame: u32,
    pass: usize,
    /// By pass: the files of the user's own functions. What goes wrong inside a function that the
    /// compiler supplies is laid on the user's last operation.
    files: HashMap<usize, HashSet<u32>>,
    last: Span,
    /// With what goes wrong there, and the first frame in which it does.
    undefined: BTreeMap<Site, (String, u32)>,
    /// The largest integer that is out of range, with its precision and frame.
    largest: Option<(f64, Site, Precision, u32)>,
    /// The pixels that came to each loop, and their trips.
    loops: HashMap<Site, (usize, usize)>,
}

impl Survey {
    pub fn new(profile: Profile) -> Self {
        let (files, last, undefined, largest, loops) = Default::default();
        Self { profile, frame: 0, pass: 0, files, last, undefined, largest, loops }
    }

    pub fn trips(&self, exact: &Painter) -> Trips {
        let mean = |(&site, &(pixels, trips)): (&Site, &(usize, usize))| {
            (located(exact, site), trips as f64 / pixels as f64)
        };
        self.loops.iter().map(mean).collect()
    }

    /// A warning for each undefined result that shows in these pixels.
    pub fn undefined_results(
        &self,
        exact: &Painter,
        pixels: &[Pixel],
        found: &mut Vec<Finding>,
    ) -> Result<(), Halt> {
        let mut lenient = HashMap::new();
        for (&site, (what, frame)) in self.undefined.iter().take(MOST_PLACES_TRIED) {
            let paint =
                |strict_at| exact.anew().paint(*frame, pixels, &mut Lenient { strict_at, pass: 0 });
            if !lenient.contains_key(frame) {
                lenient.insert(frame, paint(None)?);
            }
            let share = share_off(&lenient[frame], &paint(Some(site))?);
            if share >= NOTICED {
                let message =
                    format!("{what} is undefined, and {share:.0}% of the picture depends on it");
                found.push(Finding::new(Problem::Undefined, located(exact, site), message));
            }
        }
        Ok(())
    }

    /// A warning if integers that are out of range show in these pixels.
    pub fn wide_integer(
        &self,
        exact: &Painter,
        repaired: Option<&Painter>,
        pixels: &[Pixel],
    ) -> Result<Option<Finding>, Halt> {
        let Some((value, site, precision, frame)) = self.largest else { return Ok(None) };
        let profile = self.profile;
        let change = |painter: &Painter| {
            let wide = painter.anew().paint(frame, pixels, &mut ())?;
            Ok(share_off(
                &wide,
                &painter.anew().paint(frame, pixels, &mut NarrowIntegers(profile))?,
            ))
        };
        let share = change(exact)?;
        if share < NOTICED {
            return Ok(None);
        }
        // An emulated shader no longer says which integers were highp, so this can be told only
        // where there is no highp.
        let rewritten = match repaired.filter(|_| !profile.has_highp()) {
            Some(repaired) => change(repaired)? < NOTICED,
            None => false,
        };
        let message = format!(
            "this int reaches {}, and under {profile} a {precision} int is exact only up to {}: \
             {share:.0}% of the picture changes",
            with_commas(value),
            with_commas(profile.integers(precision).largest().into())
        );
        Ok(Some(Finding {
            rewritten,
            ..Finding::new(Problem::IntegerRange, located(exact, site), message)
        }))
    }
}

fn located(painter: &Painter, (pass, span): Site) -> Location {
    let program = painter.programs().find(|it| it.0 == pass).expect("the pass was drawn").1;
    program.modules[1].sources.locate(span)
}

fn with_commas(whole: f64) -> String {
    let digits = Vec::from_iter(format!("{:.0}", whole.abs()).chars());
    let groups = Vec::from_iter(digits.rchunks(3).rev().map(String::from_iter));
    format!("{}{}", if whole < 0.0 { "-" } else { "" }, groups.join(","))
}

/// Whether the expression makes an integer. A literal may be large with no harm, as a mask is.
fn makes_integers(expr: &Expr) -> bool {
    expr.ty.is_int() && !matches!(expr.op, Op::Literal(_))
}

fn precision_of(expr: &Expr) -> Precision {
    expr.precision.unwrap_or(Precision::Medium)
}

impl Onlooker for Survey {
    fn meet(&mut self, pass: usize, module: &Module) {
        let own = module.variables.iter().filter(|it| it.origin == Origin::User);
        self.files.entry(pass).or_insert_with(|| own.map(|it| it.span.file).collect());
        (self.pass, self.last) = (pass, module.entry_span());
    }
}

impl Observer for Survey {
    fn operands(&mut self, expr: &Expr, operands: &mut [Vec<Number>], running: &Running) {
        if expr.span.file != self.last.file && !self.files[&self.pass].contains(&expr.span.file) {
            return;
        }
        self.last = expr.span;
        if let Some((builtin, (what, is_outside, _))) = domain(expr)
            && !self.undefined.contains_key(&(self.pass, expr.span))
            && operands[0].iter().any(|it| running.pixels().any(|at| is_outside(it.at(at) as f32)))
        {
            self.undefined
                .insert((self.pass, expr.span), (format!("`{builtin}` of {what}"), self.frame));
        }
    }

    fn result(&mut self, expr: &Expr, result: &mut [Number], running: &Running) {
        if !makes_integers(expr) {
            return;
        }
        let exact = f64::from(self.profile.integers(precision_of(expr)).largest());
        for value in result.iter().flat_map(|number| running.values(number)) {
            if value.abs() > self.largest.map_or(exact, |it| it.0.abs().max(exact)) {
                self.largest =
                    Some((value, (self.pass, self.last), precision_of(expr), self.frame));
            }
        }
    }

    fn looped(&mut self, span: Span, pixels: usize, trips: usize) {
        let sums = self.loops.entry((self.pass, span)).or_default();
        *sums = (sums.0 + pixels, sums.1 + trips);
    }
}

/// Gives every undefined result some number, but at one place NaN.
struct Lenient {
    strict_at: Option<Site>,
    pass: usize,
}

impl Onlooker for Lenient {
    fn meet(&mut self, pass: usize, _: &Module) {
        self.pass = pass;
    }
}

impl Observer for Lenient {
    fn operands(&mut self, expr: &Expr, operands: &mut [Vec<Number>], _: &Running) {
        let Some((_, (_, is_outside, lenient))) = domain(expr) else { return };
        let is_strict = self.strict_at == Some((self.pass, expr.span));
        for number in &mut operands[0] {
            *number =
                number.map(|it| if is_strict && is_outside(it) { f32::NAN } else { lenient(it) });
        }
    }
}

/// Holds integers as a profile does.
struct NarrowIntegers(Profile);

impl Onlooker for NarrowIntegers {}

impl Observer for NarrowIntegers {
    fn result(&mut self, expr: &Expr, result: &mut [Number], _: &Running) {
        if makes_integers(expr) {
            let integers = self.0.integers(precision_of(expr));
            result.iter_mut().for_each(|number| *number = number.map_ints(|it| integers.held(it)));
        }
    }
}

/// Gives 32-bit floats just one end of a profile's range, to see whether that alone does harm.
pub struct OneEnd {
    pub profile: Profile,
    pub is_small_end: bool,
}

impl Onlooker for OneEnd {}

impl Observer for OneEnd {
    fn result(&mut self, expr: &Expr, result: &mut [Number], _: &Running) {
        let format = self.profile.format(precision_of(expr));
        let is_past = |value: f32| match self.is_small_end {
            true => value.abs() < Format::LeastFloat.smallest(),
            false => value.abs() > format.largest(),
        };
        for number in result.iter_mut().filter(|_| expr.ty.is_float()) {
            *number = number.map(|it| if is_past(it) { format.round(it) } else { it });
        }
    }
}
