//! The sheet's vertices and triangles.

use crate::Size;

/// Vertices along a side.
pub const SIDE: u16 = 128;
/// Gradients along a side.
pub const LATTICE: usize = 4;

/// The indices of three vertices.
pub type Triangle = [u16; 3];

/// Worked out in 64 bits and stored in 32, as JavaScript does.
pub fn vertices(draws: &[f64]) -> Vec<[f32; 3]> {
    let gradients: Vec<_> = draws.iter().map(|draw| libm::sincos(draw * 6.3)).collect();
    let noise = |x: f64, y: f64| {
        let (across, up) = (x.fract(), y.fract());
        let corner = |right: usize, above: usize| {
            let (column, row) = ((x as usize + right) % LATTICE, (y as usize + above) % LATTICE);
            let (sine, cosine) = gradients[column + row * LATTICE];
            cosine * (across - right as f64) + sine * (up - above as f64)
        };
        let blend = |at: f64, near: f64, far: f64| near + at * at * (3.0 - 2.0 * at) * (far - near);
        let row = |above| blend(across, corner(0, above), corner(1, above));
        blend(up, row(0), row(1))
    };
    let vertex = |(column, row): (u32, u32)| {
        let [x, y] = [column, row].map(|index| f64::from(index) / f64::from(SIDE));
        [x - 0.5, y - 0.5, noise(x * LATTICE as f64, y * LATTICE as f64)].map(|value| value as f32)
    };
    Size::new(SIDE.into(), SIDE.into()).positions().map(vertex).collect()
}

/// The two triangles of the square whose first vertex is `first`.
pub fn square(first: u16) -> [Triangle; 2] {
    [[first, first + 1, first + SIDE], [first + 1, first + SIDE, first + SIDE + 1]]
}
