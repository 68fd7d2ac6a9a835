//! A scene's changes of state, and its clears.

use super::Scene;
use crate::gl::Call::*;
use crate::gl::enums::*;

/// Near each other and near both ends, so that they often meet and wrap.
pub const STENCIL_VALUES: [i32; 7] = [0, 1, 2, 3, 0x80, 0xfe, 0xff];
/// Those that let nothing through come less often.
const TESTS: [Enum; 13] = [
    NEVER, EQUAL, LESS, LESS, LEQUAL, LEQUAL, GREATER, GREATER, GEQUAL, GEQUAL, NOTEQUAL, ALWAYS,
    ALWAYS,
];
const OPERATIONS: [Enum; 8] = [KEEP, ZERO, REPLACE, INCR, DECR, INVERT, INCR_WRAP, DECR_WRAP];
const FACTORS: [Enum; 12] = [
    ZERO,
    ONE,
    ONE,
    SRC_COLOR,
    ONE_MINUS_SRC_COLOR,
    DST_COLOR,
    ONE_MINUS_DST_COLOR,
    SRC_ALPHA,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
];
/// WebGL allows neither two references or masks for the stencil's faces, nor a reversed depth range.
const IS_NATIVE: bool = cfg!(not(target_arch = "wasm32"));

/// Switches `state` off once in `times`, and else on.
fn switch(scene: &mut Scene, state: Enum, times: u32) {
    let call = if scene.s.once_in(times) { Disable(state) } else { Enable(state) };
    scene.s.call(call);
}

pub fn blend(scene: &mut Scene) {
    switch(scene, BLEND, 4);
}

pub fn blend_factors(Scene { s, .. }: &mut Scene) {
    // WebGL allows only one kind of constant at a time.
    let constants = s.pick(&[
        [CONSTANT_COLOR, ONE_MINUS_CONSTANT_COLOR],
        [CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA],
    ]);
    let factors = [0, 1, 2, 3].map(|at| match s.random.u8(..16) {
        0..4 => s.pick(&constants),
        4 if at % 2 == 0 => SRC_ALPHA_SATURATE,
        _ => s.pick(&FACTORS),
    });
    let call = s.pick(&[BlendFunc(factors[0], factors[1]), BlendFuncSeparate(factors)]);
    s.call(call);
}

pub fn blend_equations(Scene { s, .. }: &mut Scene) {
    let [colour, alpha] =
        [(); 2].map(|()| s.pick(&[FUNC_ADD, FUNC_SUBTRACT, FUNC_REVERSE_SUBTRACT]));
    let call = s.pick(&[BlendEquation(colour), BlendEquationSeparate(colour, alpha)]);
    s.call(call);
}

pub fn blend_colour(Scene { s, .. }: &mut Scene) {
    let colour = s.colour();
    s.call(BlendColor(colour.into()));
}

pub fn colour_mask(Scene { s, .. }: &mut Scene) {
    let mask = [(); 4].map(|()| !s.once_in(4));
    s.call(ColorMask(mask));
}

pub fn dither(scene: &mut Scene) {
    switch(scene, DITHER, 2);
}

pub fn depth_test(scene: &mut Scene) {
    switch(scene, DEPTH_TEST, 3);
}

pub fn depth_function(Scene { s, .. }: &mut Scene) {
    let test = s.pick(&TESTS);
    s.call(DepthFunc(test));
}

pub fn depth_mask(Scene { s, .. }: &mut Scene) {
    let writes = s.random.bool();
    s.call(DepthMask(writes));
}

pub fn depth_range(Scene { s, .. }: &mut Scene) {
    let [near, far] = s.pick(&[[0.0, 1.0], [0.125, 0.625], [0.375, 1.0], [0.875, 0.25]]);
    s.call(if near < far || IS_NATIVE { DepthRangef(near, far) } else { DepthRangef(far, near) });
}

pub fn polygon_offset(scene: &mut Scene) {
    let (factor, units) = (scene.s.pick(&[-4.0, 0.0, 3.0]), scene.s.pick(&[-2.0, 0.0, 2.0]));
    scene.s.call(PolygonOffset(factor, units));
    switch(scene, POLYGON_OFFSET_FILL, 3);
}

pub fn stencil_test(scene: &mut Scene) {
    switch(scene, STENCIL_TEST, 4);
}

pub fn stencil_function(scene: &mut Scene) {
    let s = &mut *scene.s;
    let (test, face) = (s.pick(&TESTS), s.pick(&[FRONT, BACK]));
    let (reference, mask) = (s.pick(&STENCIL_VALUES), s.pick(&[0xff, 0xff, 0x03, 0xf1]));
    if s.once_in(3) && IS_NATIVE {
        return s.call(StencilFuncSeparate(face, test, reference, mask));
    }
    scene.stencil_function = (test, mask);
    s.call(StencilFunc(test, reference, mask));
}

pub fn stencil_reference(Scene { s, stencil_function: (test, mask), .. }: &mut Scene) {
    let reference = s.pick(&STENCIL_VALUES);
    s.call(StencilFunc(*test, reference, *mask));
}

pub fn stencil_operations(Scene { s, .. }: &mut Scene) {
    let (operations, face) = ([(); 3].map(|()| s.pick(&OPERATIONS)), s.pick(&[FRONT, BACK]));
    let call =
        if s.once_in(3) { StencilOpSeparate(face, operations) } else { StencilOp(operations) };
    s.call(call);
}

pub fn stencil_mask(Scene { s, .. }: &mut Scene) {
    let (mask, face) = (s.pick(&[0xff, 0xff, 0x01, 0x82, 0x00]), s.pick(&[FRONT, BACK]));
    let is_separate = s.once_in(4) && IS_NATIVE;
    s.call(if is_separate { StencilMaskSeparate(face, mask) } else { StencilMask(mask) });
}

pub fn cull(scene: &mut Scene) {
    let face = scene.s.pick(&[FRONT, FRONT, FRONT, BACK, BACK, BACK, FRONT_AND_BACK]);
    scene.s.call(CullFace(face));
    switch(scene, CULL_FACE, 2);
}

pub fn front_face(Scene { s, .. }: &mut Scene) {
    let winding = s.pick(&[CW, CCW]);
    s.call(FrontFace(winding));
}

pub fn line_width(scene: &mut Scene) {
    scene.line_width = scene.s.pick(&[1, 3]).min(scene.s.facts.limit("ALIASED_LINE_WIDTH_RANGE"));
    scene.s.call(LineWidth(scene.line_width as f32));
}

/// It may reach past the target's edges.
pub fn scissor(scene: &mut Scene) {
    let [left, bottom, width, height] = scene.rect_in(scene.size().map(|side| side + 4), 14);
    scene.s.call(Scissor([left - 2, bottom - 2, width, height]));
    scene.has_scissor = true;
}

pub fn scissor_test(scene: &mut Scene) {
    // Its initial box is the size of whatever surface the context first had.
    if !scene.has_scissor {
        scissor(scene);
    }
    switch(scene, SCISSOR_TEST, 4);
}

pub fn viewport(scene: &mut Scene) {
    let [left, bottom, width, height] = scene.rect_in(scene.size().map(|side| side + 8), 20);
    scene.set_viewport([left - 4, bottom - 4, width, height]);
}

pub fn clear(Scene { s, .. }: &mut Scene) {
    const COLOUR: Enum = COLOR_BUFFER_BIT;
    const DEPTH: Enum = DEPTH_BUFFER_BIT;
    const STENCIL: Enum = STENCIL_BUFFER_BIT;
    let buffers: &[Enum] = s.pick(&[
        &[COLOUR][..],
        &[DEPTH],
        &[STENCIL],
        &[COLOUR, DEPTH],
        &[COLOUR, STENCIL],
        &[DEPTH, STENCIL],
        &[COLOUR, DEPTH, STENCIL],
    ]);
    // Half of the time, with the values that are already set.
    if s.once_in(2) {
        let values = [
            (COLOUR, ClearColor(s.colour().into())),
            (DEPTH, ClearDepthf(s.pick(&[0.3, 0.55, 0.8, 1.0]))),
            (STENCIL, ClearStencil(s.pick(&STENCIL_VALUES))),
        ];
        s.calls(values.into_iter().filter(|it| buffers.contains(&it.0)).map(|it| it.1));
    }
    s.call(Clear(buffers));
}
