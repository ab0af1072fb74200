//! A filter that turns most identifiers down without hashing them.

/// One bit, among 64 times `N`, for each word's length and three of its bytes.
pub struct Sieve<const N: usize>([u64; N]);

impl<const N: usize> Default for Sieve<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Sieve<N> {
    pub fn add(&mut self, word: &[u8]) {
        let (index, bit) = Self::place(word);
        self.0[index] |= bit;
    }

    #[inline(always)]
    pub fn may_have(&self, word: &[u8]) -> bool {
        let (index, bit) = Self::place(word);
        self.0[index] & bit != 0
    }

    #[inline(always)]
    fn place(word: &[u8]) -> (usize, u64) {
        let Some(&last) = word.last() else { return (0, 1) };
        let sample = u32::from_le_bytes([word[0], word[word.len() / 2], last, word.len() as u8]);
        let digest = sample.wrapping_mul(0x9e37_79b1) >> (32 - (N * 64).ilog2());
        (digest as usize / 64 % N, 1 << (digest % 64))
    }
}
