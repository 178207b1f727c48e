//! What tells one occurrence from another, packed so that it is cheap to make, hash and compare.

use super::subject::Named;
use super::template::push_template;

/// Normalised text has no control bytes, which leaves these two free.
const END: u8 = 0;
const MISSING: &[u8] = &[1];

/// Byte strings, any of which may be missing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Parts(Vec<u8>);

impl Parts {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn set<'a>(&mut self, parts: impl IntoIterator<Item = Option<&'a [u8]>>) {
        self.0.clear();
        for part in parts {
            // Apart, because copying a constant needs no call.
            match part {
                Some(part) => self.0.extend_from_slice(part),
                None => self.0.extend_from_slice(MISSING),
            }
            self.0.push(END);
        }
    }

    /// Whether `set` would leave these as they are.
    #[inline]
    pub fn are(&self, parts: [Option<&[u8]>; 5]) -> bool {
        let mut rest = self.0.as_slice();
        for part in parts {
            let part = part.unwrap_or(MISSING);
            // Names are so short that a call to compare them would cost more than this loop.
            match rest.split_at_checked(part.len()) {
                Some((own, [END, after @ ..])) if own.iter().zip(part).all(|(a, b)| a == b) => {
                    rest = after
                }
                _ => return false,
            }
        }
        rest.is_empty()
    }

    /// Adds a last part.
    pub fn push_template(&mut self, message: &[u8]) {
        push_template(message, &mut self.0);
    }

    /// The five names that come first, and the rest.
    pub fn split(&self) -> (Named<'_>, impl Iterator<Item = Option<&[u8]>>) {
        let parts = self.0.split(|byte| *byte == END);
        let mut parts = parts.map(|part| (part != MISSING).then_some(part));
        (std::array::from_fn(|_| parts.next().flatten()), parts)
    }
}
