//! Byte helpers for the hot paths. On wasm, `memcmp` goes a byte at a time and `Vec<f64>` serialises a value at a time.

#[inline(always)]
fn word<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes[at..at + N].try_into().expect("a slice of N bytes")
}

#[inline(always)]
pub fn same(a: &[u8], b: &[u8]) -> bool {
    let len = a.len();
    if len != b.len() {
        return false;
    }
    let same_8 = |at| u64::from_le_bytes(word(a, at)) == u64::from_le_bytes(word(b, at));
    let same_4 = |at| u32::from_le_bytes(word(a, at)) == u32::from_le_bytes(word(b, at));
    match len {
        0 => true,
        1..4 => a[0] == b[0] && a[len / 2] == b[len / 2] && a[len - 1] == b[len - 1],
        4..8 => same_4(0) && same_4(len - 4),
        _ => same_8(len - 8) && (0..(len - 1) / 8).all(|step| same_8(step * 8)),
    }
}

/// Tests eight bytes at once. Each method sets the top bit of the first byte that matches.
#[derive(Clone, Copy)]
pub struct Eight(u64);

impl Eight {
    const ONES: u64 = u64::MAX / 255;

    #[inline(always)]
    pub fn below(self, bound: u8) -> u64 {
        self.0.wrapping_sub(Self::ONES * u64::from(bound)) & !self.0 & (Self::ONES << 7)
    }

    #[inline(always)]
    pub fn equal(self, byte: u8) -> u64 {
        Self(self.0 ^ (Self::ONES * u64::from(byte))).below(1)
    }
}

/// The first position from `at` on that `test` marks, or the length.
#[inline(always)]
pub fn find(bytes: &[u8], mut at: usize, test: impl Fn(Eight) -> u64) -> usize {
    while at < bytes.len() {
        let eight = if at + 8 <= bytes.len() {
            word(bytes, at)
        } else {
            std::array::from_fn(|offset| bytes.get(at + offset).copied().unwrap_or(0))
        };
        match test(Eight(u64::from_le_bytes(eight))) {
            0 => at += 8,
            marks => return (at + marks.trailing_zeros() as usize / 8).min(bytes.len()),
        }
    }
    bytes.len()
}

/// Serialises a vector of plain numbers as one run of bytes.
pub mod packed {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}
