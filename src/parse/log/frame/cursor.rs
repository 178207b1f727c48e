//! A position in a line. Every line of every log is framed, so this works on bytes and never
//! allocates, and its steps are inlined so that the position stays in registers.

#[derive(Debug, Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest }
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    /// Runs a step, and moves on only if it succeeds.
    #[inline(always)]
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = step(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    #[inline(always)]
    pub fn tag(&mut self, tag: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(tag.as_bytes())?;
        Some(())
    }

    #[inline(always)]
    pub fn one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        let (first, rest) =
            self.rest.split_first().filter(|(first, _)| bytes.iter().any(|own| own == *first))?;
        self.rest = rest;
        Some(*first)
    }

    /// At least one byte.
    #[inline(always)]
    pub fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let length = self.rest.iter().position(|byte| !keep(*byte)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        (length > 0).then_some(taken)
    }

    #[inline(always)]
    pub fn blanks(&mut self) -> Option<()> {
        self.take_while(|byte| byte == b' ' || byte == b'\t').map(drop)
    }

    #[inline(always)]
    pub fn word(&mut self) -> Option<&'a [u8]> {
        self.take_while(|byte| byte > b' ')
    }

    #[inline(always)]
    pub fn digits(&mut self) -> Option<&'a [u8]> {
        self.take_while(|byte| byte.is_ascii_digit())
    }

    /// A number of `fewest` to `most` digits, where `most` is below 19.
    #[inline(always)]
    pub fn number(&mut self, fewest: usize, most: usize) -> Option<i64> {
        let (mut number, mut length) = (0, 0);
        while length < most
            && let Some(digit @ b'0'..=b'9') = self.rest.get(length)
        {
            number = number * 10 + i64::from(digit - b'0');
            length += 1;
        }
        if length < fewest {
            return None;
        }
        self.rest = &self.rest[length..];
        Some(number)
    }
}
