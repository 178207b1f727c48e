//! Release numbers, compared without their vendor suffixes.

use std::fmt;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    /// `None` for `1.17`, which stands for the whole series.
    pub patch: Option<u32>,
}

impl Version {
    /// Reads `v1.28.3+k3s1`, `1.6.8-0ubuntu1` or `1.17`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(['v', 'V']);
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let mut numbers = text[..end].split('.').map(|part| part.parse().ok());
        Some(Self {
            major: numbers.next()??,
            minor: numbers.next()??,
            patch: numbers.next().flatten(),
        })
    }

    /// A series equals each of its releases, so `1.16.3 <= 1.16` and `1.16.3 >= 1.16`.
    pub fn compare(self, other: Self) -> std::cmp::Ordering {
        let series = (self.major, self.minor).cmp(&(other.major, other.minor));
        match (self.patch, other.patch) {
            (Some(own), Some(theirs)) => series.then(own.cmp(&theirs)),
            _ => series,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)?;
        self.patch.map_or(Ok(()), |patch| write!(f, ".{patch}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_are_ignored_and_a_series_equals_its_releases() {
        let release = Version::parse("v1.28.3+k3s1").unwrap();
        assert_eq!(release.to_string(), "1.28.3");
        assert!(release.compare(Version::parse("1.28").unwrap()).is_eq());
        assert!(release.compare(Version::parse("1.28.10").unwrap()).is_lt());
        assert_eq!(Version::parse("latest"), None);
    }
}
