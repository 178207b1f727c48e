//! One machine's share of the inputs.

use std::path::Path;
use std::str::FromStr;

use super::fingerprint;

#[derive(Debug, Clone, Copy)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// Depends on the path alone, so reordering or extending the list moves no input.
    pub fn takes(self, input: &Path) -> bool {
        fingerprint::of_path(input) % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count)) if index < count => Ok(Self { index, count }),
            _ => Err("expected I/N, where I counts from 0 and is less than N"),
        }
    }
}
