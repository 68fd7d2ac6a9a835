//! Probes of a fragment shader's numbers.

use retro_gles::gl::{Compiler, Mesh, Program, ProgramDescriptor, Target};
use retro_gles::{Gpu, Result, Size};

use super::{Finding, draw};

const PIXEL: Size = Size::new(1, 1);

/// The capabilities already hold this measurement.
pub fn mantissa(gpu: &Gpu) -> Vec<Finding> {
    let found = gpu.capabilities();
    let finding = |((qualifier, bits), (_, claimed)): ((&str, u8), (&str, u8))| {
        let meaning = match bits {
            _ if qualifier == "highp" && !found.has_highp => {
                "Fragment shaders have no highp: guard it with GL_FRAGMENT_PRECISION_HIGH, and expect mediump.".into()
            }
            23.. => format!("{qualifier} is a full 32-bit float, so a shader that works here may fail where it is narrower."),
            _ => format!("{qualifier} has steps of 1/{0} near 1, so it cannot hold a pixel's centre past pixel {0}.", 1u32 << bits),
        };
        Finding::new(format!("{qualifier} mantissa"), format!("{bits} bits"), meaning)
            .claimed(format!("{claimed} bits"))
    };
    found.measured_bits.named().into_iter().zip(found.claimed_bits.named()).map(finding).collect()
}

pub fn range(gpu: &Gpu) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (qualifier, claimed) in gpu.capabilities().claimed_range.named() {
        let descriptor = ProgramDescriptor::cover(shader!("probes/range.frag"))
            .define("QUALIFIER", qualifier)
            .constant("seed", [1.0, 0.5, 1.25]);
        let [doublings, halvings, coarse, _] = draw(gpu, &descriptor, PIXEL, &[])?[(0, 0)];
        let meaning = match doublings {
            ..=1 => format!(
                "{qualifier} is fixed point, good only for colours and other values within ±2."
            ),
            2..=30 => format!(
                "{qualifier} overflows at {}, so length() fails on vectors longer than {}.",
                2u64 << doublings,
                1u32 << doublings.div_ceil(2)
            ),
            _ => format!("{qualifier} will not overflow in any usual shader."),
        };
        let measured = format!("2^-{halvings} to 2^{doublings}");
        findings.push(
            Finding::new(format!("{qualifier} range"), measured, meaning)
                .claimed(format!("up to 2^{claimed}")),
        );
        let (measured, meaning) = match coarse > 0 {
            true => ("kept", "The smallest values fade out, losing bits as they go."),
            false => (
                "flushed to zero",
                "A value below the range becomes 0 at once: guard divisions and normalize().",
            ),
        };
        findings.push(Finding::new(format!("{qualifier} subnormals"), measured, meaning));
    }
    Ok(findings)
}

pub fn rounding(gpu: &Gpu) -> Result<Vec<Finding>> {
    let unit = 0.5_f32.powi(gpu.capabilities().measured_bits.highp.into());
    // Each true result lies three quarters, then one quarter, of a unit above a float; the third
    // is the first, negated.
    let sums = ([1.0, 1.0, -1.0], [0.75 * unit, 0.25 * unit, -0.75 * unit], [1.0, 1.0, -1.0]);
    let factors = [1.75, 1.25, -1.75];
    let products =
        ([1.0 + unit; 3], factors, factors.map(|factor: f32| factor + factor.signum() * unit));
    let finding = |(name, operator, (left, right, towards_zero))| {
        let descriptor = ProgramDescriptor::cover(shader!("probes/rounding.frag"))
            .define("OPERATOR", operator)
            .constant("left", left)
            .constant("right", right)
            .constant("towardsZero", towards_zero);
        let biased =
            "Errors pile up on one side, so long sums drift and hashes differ from other GPUs'.";
        let (measured, meaning) =
            match draw(gpu, &descriptor, PIXEL, &[])?[(0, 0)].map(|moved| moved > 127) {
                [true, false, true, _] => {
                    ("to nearest", "Errors cancel on average, as they do on a CPU.")
                }
                [false, false, false, _] => ("towards zero", biased),
                [false, false, true, _] => ("down", biased),
                [true, true, false, _] => ("up", biased),
                _ => ("irregular", "No IEEE mode fits: do not rely on the last bit."),
            };
        Ok(Finding::new(format!("rounding of {name}"), measured, meaning))
    };
    [("sums", "+", sums), ("products", "*", products)].into_iter().map(finding).collect()
}

pub fn varyings(gpu: &Gpu) -> Result<Vec<Finding>> {
    const BITS: u32 = 23;
    let column = |bit: u32| {
        let [left, right] = [bit - 1, bit].map(|edge| edge as f32 / BITS as f32);
        ([left, 0.0], [right, 1.0], [1.0 + 0.5_f32.powi(bit as i32)])
    };
    let columns = Mesh::rectangles(gpu, &Vec::from_iter((1..=BITS).map(column)))?;
    let target = Target::new(gpu, Size::new(BITS, 1))?;
    let descriptor =
        ProgramDescriptor::new(shader!("probes/varying.vert"), shader!("probes/varying.frag"))
            .constant("one", 1.0);
    Program::new(gpu, &Compiler::DECLARED, &descriptor)?.draw(&columns, &target, &[]);
    let bits = target.read()?.values().iter().take_while(|texel| texel[0] > 127).count();
    let meaning = match bits {
        16.. => "A highp varying can carry a pixel's position on any screen.",
        _ => {
            "A varying that is used in arithmetic is narrow: pass texture coordinates to texture2D unchanged."
        }
    };
    Ok(vec![Finding::new("highp varyings", format!("{bits} bits"), meaning)])
}

pub fn frag_coord(gpu: &Gpu) -> Result<Vec<Finding>> {
    let width = gpu.capabilities().max_texture_size.min(8192);
    let row = draw(
        gpu,
        &ProgramDescriptor::cover(shader!("probes/frag_coord.frag")),
        Size::new(width, 1),
        &[],
    )?;
    let exact = row.values().iter().take_while(|texel| texel[0] > 127).count() as u32;
    let (measured, meaning) = match exact == width {
        true => (
            format!("exact over all {width} pixels tried"),
            "It can be used directly here, though the specification makes it only mediump.",
        ),
        false => (
            format!("exact up to pixel {exact}"),
            "Beyond that it loses the pixel's centre: take positions from a highp varying.",
        ),
    };
    Ok(vec![Finding::new("gl_FragCoord", measured, meaning).claimed("mediump")])
}
