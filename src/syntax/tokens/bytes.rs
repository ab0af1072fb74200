//! Finds the end of a word or of a run of spaces, eight bytes at a time.
//!
//! Most runs are shorter than that, so the lexer takes no branch that depends on their length.

const EACH: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = EACH * 0x80;

pub fn is_word_byte(byte: u8) -> bool {
    word_bytes(u64::from(byte)) != 0
}

#[inline(always)]
pub fn word_end(text: &[u8], at: usize) -> usize {
    run_end(text, at, |bytes| !word_bytes(bytes) & HIGH_BITS)
}

#[inline(always)]
pub fn spaces_end(text: &[u8], at: usize) -> usize {
    run_end(text, at, |bytes| bytes ^ (EACH * u64::from(b' ')))
}

/// The high bit of each byte that is a letter, a digit, `_`, `$` or not ASCII.
#[inline(always)]
fn word_bytes(bytes: u64) -> u64 {
    let within = |low_bits: u64, first: u8, last: u8| {
        (low_bits + EACH * u64::from(0x80 - first)) & !(low_bits + EACH * u64::from(0x7f - last))
    };
    let low = bytes & !HIGH_BITS;
    let letters = within(low | (EACH * 0x20), b'a', b'z');
    (bytes | letters | within(low, b'0', b'9') | within(low, b'_', b'_') | within(low, b'$', b'$')) & HIGH_BITS
}

/// `stops` sets some bit of each byte that ends the run. A zero byte must end it.
#[inline(always)]
fn run_end(text: &[u8], mut at: usize, stops: impl Fn(u64) -> u64) -> usize {
    loop {
        let bytes = text[at..].first_chunk().copied().unwrap_or_else(|| padded(&text[at..]));
        match stops(u64::from_le_bytes(bytes)) {
            0 => at += 8,
            found => return at + found.trailing_zeros() as usize / 8,
        }
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; 8] {
    std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_at_every_offset_ends_a_run_or_continues_it() {
        for (byte, length) in (0..=255u8).flat_map(|byte| (0..18).map(move |length| (byte, length))) {
            let text = |filler: u8| [vec![filler; length], vec![byte]].concat();
            let is_word = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
            assert_eq!(word_end(&text(b'z'), 0), length + usize::from(is_word));
            assert_eq!(spaces_end(&text(b' '), 0), length + usize::from(byte == b' '));
        }
    }
}
