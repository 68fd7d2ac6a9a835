//! Random scenes: draws of every kind, between changes of every state and of the objects in use.
//!
//! A scene is a list of actions, each with a seed of its own. An action looks at what is there and
//! makes only valid calls, so any of them can be left out.

mod draws;
mod state;
mod targets;
mod textures;

use retro_gles::Size;

use self::draws::Vertices;
use self::targets::Target;
use self::textures::{Texture, UNITS};
use crate::checks::script::Script;
use crate::gl::Call::{self, *};
use crate::gl::enums::{ALWAYS, Enum};
use crate::gl::{Name, Rect};

type Action = fn(&mut Scene);

/// How many times the state that a driver compiles for is changed. That is most of a scene's cost.
const ROUNDS: usize = 6;

struct Scene<'s, 'a> {
    s: &'s mut Script<'a>,
    names: Name,
    targets: Vec<Target>,
    /// The one of `targets` that is drawn to.
    current: usize,
    viewport: Rect,
    has_scissor: bool,
    line_width: i32,
    /// The last test and mask that were set for both faces.
    stencil_function: (Enum, u32),
    /// By kind, once they are linked.
    programs: [Option<Name>; draws::PROGRAMS],
    program: usize,
    textures: [Option<Texture>; UNITS],
    /// The unit that lookups read.
    unit: usize,
    vertices: Vertices,
    /// The last draw, while it can be made again.
    last_draw: Option<Call>,
    shows_depth_and_stencil: bool,
}

/// What may come between any two draws. A driver compiles nothing for most of these.
const LIGHT: &[Action] = &[
    state::scissor,
    state::scissor,
    state::scissor_test,
    state::scissor_test,
    state::viewport,
    state::cull,
    state::front_face,
    state::blend_colour,
    state::stencil_reference,
    state::depth_range,
    state::line_width,
    state::clear,
    state::clear,
    draws::uniforms,
    textures::upload_part,
    textures::upload_whole,
    textures::copy,
    textures::delete,
    targets::switch_and_back,
    targets::remake_framebuffer,
    |scene| scene.s.call(Flush),
    |scene| scene.s.call(Finish),
    draws::delete_buffers,
    draws::again,
];

const HEAVY: &[Action] = &[
    state::blend,
    state::blend,
    state::blend_factors,
    state::blend_factors,
    state::blend_equations,
    state::colour_mask,
    state::depth_test,
    state::depth_test,
    state::depth_function,
    state::depth_mask,
    state::polygon_offset,
    state::stencil_test,
    state::stencil_test,
    state::stencil_function,
    state::stencil_operations,
    state::stencil_operations,
    state::stencil_mask,
    state::dither,
    draws::program,
    draws::program,
    draws::program,
    textures::parameters,
    textures::other_unit,
    textures::from_a_target,
    targets::switch,
    targets::switch,
    targets::delete,
];

fn plan(s: &mut Script) -> Vec<Action> {
    let mut plan: Vec<Action> = Vec::new();
    for _ in 0..s.pick(&[1, 2, 2, 3]) {
        plan.extend([targets::make as Action, targets::add_depth_or_stencil, targets::paint]);
    }
    plan.extend([state::blend_colour as Action, state::scissor_test]);
    for round in 0..ROUNDS {
        let changes = if round == 0 { 24 } else { s.pick(&[1, 1, 4, 8, 12]) };
        plan.extend((0..changes).map(|_| s.pick(HEAVY)));
        for _ in 0..s.pick(&[3, 4, 6]) {
            plan.push(draws::draw);
            plan.extend((0..s.pick(&[0, 1, 1, 2])).map(|_| s.pick(LIGHT)));
        }
        // Later draws cover earlier ones. But a read also ends what is pending, so not each time.
        plan.extend(s.once_in(2).then_some(targets::read as Action));
    }
    plan.push(|scene| scene.shows_depth_and_stencil = true);
    plan
}

pub fn write(s: &mut Script, _: u64) {
    let mut plan = Vec::from_iter(plan(s).into_iter().map(|action| (action, s.random.u64(..))));
    // The first makes a target, which all the others need.
    let first = plan.remove(0);
    plan.retain(|_| s.keeps_next_part());
    s.steps.clear();
    s.allow(1.0);
    // A polygon offset's unit and the rounding of a depth differ between drivers.
    s.steps.push(crate::checks::script::Step::AllowDepth(1.0 / 4096.0));
    let mut scene = Scene {
        s,
        names: 0,
        targets: Vec::new(),
        current: 0,
        viewport: [0; 4],
        has_scissor: false,
        line_width: 1,
        stencil_function: (ALWAYS, 0xff),
        programs: [None; _],
        program: 0,
        textures: [None; _],
        unit: 0,
        vertices: Vertices::default(),
        last_draw: None,
        shows_depth_and_stencil: false,
    };
    for (action, seed) in [first].into_iter().chain(plan) {
        scene.s.random.seed(seed);
        action(&mut scene);
    }
    targets::read_all(&mut scene);
}

impl Scene<'_, '_> {
    /// No name is used twice, so a deleted object is never taken for a new one.
    fn new_name(&mut self) -> Name {
        self.names += 2;
        self.names
    }

    fn size(&self) -> Size {
        self.targets[self.current].size
    }

    /// A rectangle within `size`, whose sides are at least `least`.
    fn rect_in(&mut self, size: Size, least: i32) -> Rect {
        let [(left, width), (bottom, height)] = [size.width, size.height].map(|side| {
            let length = self.s.random.i32(least.min(side as i32)..=side as i32);
            (self.s.random.i32(0..=side as i32 - length), length)
        });
        [left, bottom, width, height]
    }

    fn set_viewport(&mut self, rect: Rect) {
        self.viewport = rect;
        self.s.viewport(rect);
    }
}
