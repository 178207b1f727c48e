//! Prepares a rule file's pattern for a search. The build script uses this too, so that built-in
//! patterns cost nothing at start-up.
//!
//! The scanner runs a regular expression only on lines that hold one of its literals. From
//! `dial (tcp|udp) \S+: i/o timeout` the rarest required text is `: i/o timeout`; from
//! `(disk full|no space left)` either branch may match, so both are literals.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

const SHORTEST_LITERAL: usize = 4;
/// From this length on, the scanner samples only every fourth byte.
pub const QUICK_LITERAL: usize = 7;
/// Longer literals are no rarer, and only take longer to compare.
const LONGEST_LITERAL: usize = 24;
/// From this length on, fewer literals are better than longer ones.
const RARE_ENOUGH: usize = 14;
const MOST_SPELLINGS: usize = 24;
/// With or without one more letter, these look rare, and yet are in half of a journal's lines.
const EVERYDAY_WORDS: &[&str] = &["kubernetes", "kube-apiserver", "container"];

/// Well below the size at which the regex crate would refuse to compile a pattern.
const LARGEST_PATTERN: usize = 20_000;

const IP: &str = r"(?:[0-9xXyYzZ*]{1,3}(?:\.[0-9xXyYzZ*]{1,3}){3}|\[[0-9a-fA-F:.]+\]|[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){1,6}:[0-9a-fA-F]{1,4}|\*\*\*HIDDEN\*\*\*)";
const CIDR: &str = r"(?:(?:[0-9a-fA-FxX*]*[.:][0-9a-fA-FxX*.:]+|\*\*\*HIDDEN\*\*\*)/[0-9]{1,3})";
const NAME: &str = r"(?:[A-Za-z0-9](?:[A-Za-z0-9._-]*[A-Za-z0-9])?)";

#[derive(Debug)]
pub struct Prepared {
    /// With its shorthands written out.
    pub regex: String,
    pub literals: Vec<String>,
    /// Every match also contains one text from each of these lists.
    pub further_literals: Vec<Vec<String>>,
    pub groups: Vec<String>,
}

/// With its shorthands written out.
pub fn expanded(pattern: &str) -> String {
    pattern.replace("%{IP}", IP).replace("%{CIDR}", CIDR).replace("%{NAME}", NAME)
}

pub fn parsed(pattern: &str) -> Result<Hir, String> {
    let regex = expanded(pattern);
    let hir =
        ParserBuilder::new().unicode(false).utf8(false).build().parse(&regex).map_err(|error| {
            let text = error.to_string();
            format!("invalid pattern: {}", text.rsplit("error: ").next().unwrap_or(&text))
        })?;
    if expanded_size(&hir) > LARGEST_PATTERN {
        return Err("this pattern is too large; lower its repetition counts".to_owned());
    }
    Ok(hir)
}

/// Texts of which every match contains one, none shorter than `length`.
pub fn required_of_length(hir: &Hir, length: usize) -> Result<Vec<String>, String> {
    required(hir).filter(|literals| shortest(literals) >= length).ok_or_else(|| {
        format!(
            "every match must contain some fixed text of at least {length} characters, quotes aside"
        )
    })
}

pub fn prepare(pattern: &str) -> Result<Prepared, String> {
    let (regex, hir) = (expanded(pattern), parsed(pattern)?);
    let literals = required_of_length(&hir, SHORTEST_LITERAL)?;
    let mut groups = Vec::new();
    collect_groups(&hir, &mut groups);
    let mut further_literals = all_required(&hir);
    further_literals.retain(|own| *own != literals && shortest(own) >= SHORTEST_LITERAL);
    Ok(Prepared { regex, literals, further_literals, groups })
}

/// Roughly how many states the pattern has once its counted repetitions are written out.
fn expanded_size(hir: &Hir) -> usize {
    let parts = hir.kind().subs().iter().map(expanded_size).fold(1, usize::saturating_add);
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(own) => {
            parts.saturating_mul(own.max.unwrap_or(own.min).max(1) as usize)
        }
        _ => parts,
    }
}

fn is_everyday(text: &str) -> bool {
    EVERYDAY_WORDS.iter().any(|word| text.strip_prefix(word).is_some_and(|rest| rest.len() <= 1))
}

fn shortest(literals: &[String]) -> usize {
    literals.iter().map(String::len).min().unwrap_or(0)
}

/// Texts of which every match contains one.
fn required(hir: &Hir) -> Option<Vec<String>> {
    match hir.kind() {
        HirKind::Literal(literal) => longest_run(&literal.0),
        HirKind::Capture(capture) => required(&capture.sub),
        HirKind::Repetition(repetition) if repetition.min > 0 => required(&repetition.sub),
        HirKind::Alternation(branches) => {
            branches.iter().map(required).collect::<Option<Vec<_>>>().map(|all| all.concat())
        }
        HirKind::Concat(parts) => {
            let parts = &ungrouped(parts)[..];
            let options = parts.iter().filter_map(required).chain(longest_run(&skeleton(parts)));
            let options =
                options.chain((0..parts.len()).filter_map(|start| spelled_out(&parts[start..])));
            options.max_by_key(|literals| {
                let is_everyday = literals.iter().any(|own| is_everyday(own.trim()));
                (
                    shortest(literals).min(if is_everyday { QUICK_LITERAL } else { RARE_ENOUGH }),
                    std::cmp::Reverse(literals.len()),
                    shortest(literals),
                )
            })
        }
        _ => None,
    }
}

/// A sequence with its groups opened, so that fixed text runs on into them.
fn ungrouped(parts: &[Hir]) -> Vec<Hir> {
    let opened = |part: &Hir| match part.kind() {
        HirKind::Capture(_) | HirKind::Concat(_) => ungrouped(part.kind().subs()),
        _ => vec![part.clone()],
    };
    parts.iter().flat_map(opened).collect()
}

/// What each part of a sequence requires.
fn all_required(hir: &Hir) -> Vec<Vec<String>> {
    match hir.kind() {
        HirKind::Capture(capture) => all_required(&capture.sub),
        HirKind::Concat(parts) => {
            let variable = parts.iter().filter(|part| fixed_text(part).is_none());
            let text = skeleton(parts);
            runs(&text)
                .map(|run| vec![literal(run)])
                .chain(variable.flat_map(all_required))
                .collect()
        }
        _ => required(hir).into_iter().collect(),
    }
}

/// A sequence's fixed text, with a NUL, which ends a run, for each other part.
fn skeleton(parts: &[Hir]) -> Vec<u8> {
    parts.iter().flat_map(|part| fixed_text(part).unwrap_or(vec![0])).collect()
}

/// One literal for each way to write the start of a sequence, through its choices of fixed texts:
/// `(reply|cached) x` gives `reply x` and `cached x`, which are rarer than any one part.
fn spelled_out(parts: &[Hir]) -> Option<Vec<String>> {
    let mut texts = vec![Vec::new()];
    for choices in parts.iter().map_while(choices) {
        if texts.len() * choices.len() > MOST_SPELLINGS {
            break;
        }
        texts = followed_by(&texts, &choices);
    }
    texts.iter().map(|text| longest_run(text)).collect::<Option<Vec<_>>>().map(|all| all.concat())
}

fn followed_by(starts: &[Vec<u8>], ends: &[Vec<u8>]) -> Vec<Vec<u8>> {
    starts
        .iter()
        .flat_map(|start| ends.iter().map(move |end| [start.as_slice(), end].concat()))
        .collect()
}

/// Every text that a part can match, if they are few.
fn choices(hir: &Hir) -> Option<Vec<Vec<u8>>> {
    let all = match hir.kind() {
        HirKind::Capture(capture) => choices(&capture.sub)?,
        HirKind::Repetition(own) if own.min == 0 && own.max == Some(1) => {
            [vec![Vec::new()], choices(&own.sub)?].concat()
        }
        HirKind::Alternation(branches) => {
            branches.iter().map(choices).collect::<Option<Vec<_>>>()?.concat()
        }
        HirKind::Concat(parts) => parts.iter().try_fold(vec![Vec::new()], |texts, part| {
            Some(followed_by(&texts, &choices(part)?)).filter(|texts| texts.len() <= MOST_SPELLINGS)
        })?,
        _ => vec![fixed_text(hir)?],
    };
    (all.len() <= MOST_SPELLINGS).then_some(all)
}

/// A literal, or one letter in either case.
fn fixed_text(hir: &Hir) -> Option<Vec<u8>> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(literal.0.to_vec()),
        HirKind::Class(Class::Bytes(class)) => match class.ranges() {
            [upper, lower] if upper.len() == 1 && lower.len() == 1 => {
                upper.start().eq_ignore_ascii_case(&lower.start()).then(|| vec![lower.start()])
            }
            _ => None,
        },
        _ => None,
    }
}

/// The stretches that JSON and klog would leave as they are.
fn runs(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !(b' '..=b'~').contains(byte) || b"\"'\\<>&".contains(byte))
}

fn longest_run(text: &[u8]) -> Option<Vec<String>> {
    runs(text).max_by_key(|run| run.len()).map(|run| vec![literal(run)])
}

fn literal(run: &[u8]) -> String {
    String::from_utf8_lossy(&run[..run.len().min(LONGEST_LITERAL)]).to_ascii_lowercase()
}

fn collect_groups(hir: &Hir, groups: &mut Vec<String>) {
    if let HirKind::Capture(capture) = hir.kind() {
        groups.extend(capture.name.as_deref().map(str::to_owned));
    }
    hir.kind().subs().iter().for_each(|sub| collect_groups(sub, groups));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn literals(pattern: &str) -> Vec<String> {
        prepare(pattern).unwrap().literals
    }

    #[test]
    fn the_longest_required_text_is_chosen() {
        assert_eq!(literals(r"dial (tcp|udp) \S+: i/o timeout"), [": i/o timeout"]);
        assert_eq!(literals("x (disk full|no space left)"), ["x disk full", "x no space left"]);
        assert_eq!(literals(r#"(?i)Plugin "loopback" gone"#), ["loopback"]);
        assert_eq!(literals("(a very long optional part )*short"), ["short"]);
    }

    #[test]
    fn fixed_text_runs_on_into_a_group() {
        assert_eq!(literals(r"(?<name>\w+_PORT)=(?<link>tcp://\S+)"), ["_port=tcp://"]);
    }

    #[test]
    fn an_everyday_word_gives_way_to_a_shorter_text() {
        assert_eq!(literals(r#"User "(kubernetes|kube-proxy)" cannot \w+"#), [" cannot "]);
    }

    #[test]
    fn every_other_required_text_is_noted() {
        let prepared =
            prepare(r"(?i)Dial \S+ (again)?.*(refused|timeout).* to the upstream server").unwrap();
        assert_eq!(prepared.literals, [" to the upstream server"]);
        assert_eq!(prepared.further_literals, [vec!["dial "], vec!["refused", "timeout"]]);
    }

    #[test]
    fn a_pattern_that_the_scanner_cannot_use_is_refused() {
        assert!(prepare(r"\d+|timeout").unwrap_err().contains("fixed text"));
        assert!(prepare("text(.{999}){999}").unwrap_err().contains("too large"));
        assert!(prepare("(open").unwrap_err().contains("unclosed group"));
    }
}
