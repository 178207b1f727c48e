//! The patterns and templates in which the collectors' tables are written.
//!
//! | Pattern | Matches |
//! |---|---|
//! | `*` | Any text without a `/` |
//! | `**` | All that is left of the path, kept as `rest`. It stands at the end |
//! | `{name}` | One or more characters without a `/`, as few as possible, kept under that name |
//! | `(a\|b)` | One of several literal texts, which may be empty |
//!
//! So `pods/{namespace}_{pod}_*/**` takes `pods/shop_web-0_41f2/app/0.log` apart, and the template
//! `kubectl logs -n {namespace} {pod}` puts the parts together again. The tables hold hundreds of
//! patterns, and compiling them as regular expressions would take longer than reading a paste.

/// No file system has longer names. The bound keeps backtracking cheap.
const LONGEST_PART: usize = 255;

#[derive(Debug, Default)]
pub struct Captures<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Captures<'a> {
    /// If the pattern matches the whole path, adds what it captured. Later captures hide earlier ones.
    pub fn take(&mut self, pattern: &'static str, path: &'a str) -> bool {
        let literal = pattern.bytes().zip(path.bytes());
        let shared = literal
            .take_while(|(own, other)| own == other && !matches!(own, b'*' | b'{' | b'('))
            .count();
        let (pattern, path) = (&pattern[shared..], &path[shared..]);
        match pattern.as_bytes() {
            [] => path.is_empty(),
            [b'*', b'*'] => {
                self.0.push(("rest", path));
                true
            }
            // Most of a name cannot be followed by the fixed text that comes next.
            [b'*', next, ..] if !matches!(next, b'*' | b'{' | b'(') => part_ends(path)
                .filter(|&end| path.as_bytes().get(end) == Some(next))
                .any(|end| self.take(&pattern[1..], &path[end..])),
            [b'*', ..] => part_ends(path).any(|end| self.take(&pattern[1..], &path[end..])),
            [b'{', ..] => pattern[1..].split_once('}').is_some_and(|(name, after)| {
                let end = part_ends(path).skip(1).find(|&end| self.take(after, &path[end..]));
                self.0.extend(end.map(|end| (name, &path[..end])));
                end.is_some()
            }),
            [b'(', ..] => {
                let Some(close) = pattern.bytes().position(|byte| byte == b')') else {
                    return false;
                };
                let mut choices = pattern.as_bytes()[1..close].split(|byte| *byte == b'|');
                choices.any(|choice| {
                    path.len() >= choice.len()
                        && choice.iter().zip(path.bytes()).all(|(own, other)| *own == other)
                        && self.take(&pattern[close + 1..], &path[choice.len()..])
                })
            }
            _ => false,
        }
    }

    /// These captures and the pattern's, if it matches.
    pub fn with(&self, pattern: &'static str, path: &'a str) -> Option<Self> {
        let mut own = Self::default();
        own.take(pattern, path).then(|| {
            own.0.splice(..0, self.0.iter().copied());
            own
        })
    }

    pub fn set(&mut self, name: &'static str, value: &'a str) {
        self.0.push((name, value));
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().rev().find(|(own, _)| *own == name).map(|(_, value)| *value)
    }

    /// Replaces each `{name}` in a template.
    pub fn fill(&self, template: &str) -> String {
        let pieces = template.split('{').map(|piece| match piece.split_once('}') {
            Some((name, after)) => [self.get(name).unwrap_or_default(), after],
            None => ["", piece],
        });
        pieces.flatten().collect()
    }
}

pub fn matches(pattern: &'static str, path: &str) -> bool {
    Captures::default().take(pattern, path)
}

/// Where a wildcard at the start of `path` may end.
fn part_ends(path: &str) -> impl Iterator<Item = usize> {
    let length = path.bytes().position(|byte| byte == b'/').unwrap_or(path.len());
    let longest = if length > LONGEST_PART { 0 } else { length };
    (0..=longest).filter(|&end| path.is_char_boundary(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captures_fill_a_template() {
        let mut captures = Captures::default();
        assert!(captures.take("pods/{namespace}_{pod}_*/**", "pods/shöp_web-0_41f2/app/0.log"));
        assert_eq!(captures.fill("-n {namespace} {pod}: {rest}"), "-n shöp web-0: app/0.log");
    }

    #[test]
    fn wildcards_stay_within_one_part() {
        assert!(matches("logs/*(-previous|).log", "logs/a-previous.log"));
        assert!(!matches("logs/*.log", "logs/a/b.log"));
        assert!(!matches("logs/{name}.log", "logs/.log"));
    }
}
