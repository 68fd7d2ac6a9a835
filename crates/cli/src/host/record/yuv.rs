//! RGBA to Y'CbCr 4:2:0, in BT.601's limited range: y4m has no tag for the matrix, and that is the
//! one that its readers assume.
//!
//! Each loop does one thing to whole rows of 16-bit numbers, so that it compiles to vector code.

use retro_gles::{Size, Texels};

/// The weights of red, green and blue in 256ths, then the level of black.
const LUMA: [i16; 4] = [66, 129, 25, 16];
const BLUE_DIFFERENCE: [i16; 4] = [-38, -74, 112, 128];
const RED_DIFFERENCE: [i16; 4] = [112, -94, -18, 128];

pub struct Planes {
    luma: Vec<u8>,
    blue: Vec<u8>,
    red: Vec<u8>,
    /// The means of the 2×2 blocks in two rows.
    means: Vec<u32>,
}

impl Planes {
    pub fn new(size: Size) -> Self {
        let halved = size.map(|side| side.div_ceil(2));
        let plane = |size: Size| vec![0; size.area() as usize];
        let means = vec![0; halved.width as usize];
        Self { luma: plane(size), blue: plane(halved), red: plane(halved), means }
    }

    /// The three planes of a frame, top row first.
    pub fn of(&mut self, texels: &Texels) -> [&[u8]; 3] {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // On a software renderer, this time comes out of the drawing's.
            #[target_feature(enable = "avx2")]
            fn with_avx2<'a>(planes: &'a mut Planes, texels: &Texels) -> [&'a [u8]; 3] {
                planes.convert(texels)
            }
            return unsafe { with_avx2(self, texels) };
        }
        self.convert(texels)
    }

    #[inline(always)]
    fn convert(&mut self, texels: &Texels) -> [&[u8]; 3] {
        let (width, half) = (texels.size().width as usize, self.means.len());
        let chroma = self.blue.chunks_mut(half).zip(self.red.chunks_mut(half));
        let bands = texels.values().rchunks(2 * width).zip(self.luma.chunks_mut(2 * width));
        for ((band, luma), (blue, red)) in bands.zip(chroma) {
            for (row, luma) in band.rchunks(width).zip(luma.chunks_mut(width)) {
                weigh(row.iter().copied().map(u32::from_le_bytes), LUMA, luma);
            }
            // The last band of an odd height is one row, which then counts twice.
            halve(&band[..width], &band[band.len() - width..], &mut self.means);
            weigh(self.means.iter().copied(), BLUE_DIFFERENCE, blue);
            weigh(self.means.iter().copied(), RED_DIFFERENCE, red);
        }
        [&self.luma, &self.blue, &self.red]
    }
}

#[inline(always)]
fn weigh(pixels: impl Iterator<Item = u32>, [red, green, blue, black]: [i16; 4], into: &mut [u8]) {
    for (level, pixel) in into.iter_mut().zip(pixels) {
        let term = |shift: u32, weight: i16| (pixel >> shift & 255) as i32 * i32::from(weight);
        let sum = term(0, red) + term(8, green) + term(16, blue);
        *level = ((sum + 256 * i32::from(black) + 128) >> 8) as u8;
    }
}

#[inline(always)]
fn halve(lower: &[[u8; 4]], upper: &[[u8; 4]], means: &mut [u32]) {
    // Every other byte leaves room for the sums, so two channels share each addition.
    const SPACED: u32 = 0x00ff_00ff;
    let mean = |block: [[u8; 4]; 4]| {
        let [a, b, c, d] = block.map(u32::from_le_bytes);
        let two = |shift: u32| {
            let part = |pixel: u32| pixel >> shift & SPACED;
            ((part(a) + part(b) + part(c) + part(d) + 0x0002_0002) >> 2 & SPACED) << shift
        };
        two(0) | two(8)
    };
    let ((lower, odd_lower), (upper, odd_upper)) = (lower.as_chunks(), upper.as_chunks());
    for ((into, &[a, b]), &[c, d]) in means.iter_mut().zip(lower).zip(upper) {
        *into = mean([a, b, c, d]);
    }
    if let (&[a], &[c], [.., last]) = (odd_lower, odd_upper, means) {
        *last = mean([a, a, c, c]);
    }
}
