//! Undoes what web pages and word processors do within a line.

use std::borrow::Cow;

/// Only these are tags: `<none>` and `<BROADCAST,UP>` are output.
const TAGS: &[(&str, &str)] = &[
    ("br", "\n"),
    ("p", "\n"),
    ("div", "\n"),
    ("li", "\n"),
    ("tr", "\n"),
    ("summary", "\n"),
    ("pre", "\n```\n"),
    ("td", "  "),
    ("th", "  "),
    ("details", ""),
    ("code", ""),
    ("tt", ""),
    ("samp", ""),
    ("b", ""),
    ("i", ""),
    ("em", ""),
    ("strong", ""),
    ("span", ""),
    ("font", ""),
    ("a", ""),
    ("ul", ""),
    ("ol", ""),
    ("table", ""),
    ("thead", ""),
    ("tbody", ""),
    ("blockquote", ""),
];
const ENTITIES: &[(&str, char)] = &[
    ("lt", '<'),
    ("gt", '>'),
    ("amp", '&'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", ' '),
    ("ldquo", '“'),
    ("rdquo", '”'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("hellip", '…'),
];

/// Replaces each stretch that starts at `mark` and that `edit` knows. `edit` is given the text
/// before the mark and the text from it on, and returns a length and what stands in its place.
fn rewrite<'a>(
    text: Cow<'a, str>,
    mark: char,
    edit: impl Fn(&str, &str) -> Option<(usize, String)>,
) -> Cow<'a, str> {
    let (mut edited, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices(mark) {
        if at >= copied
            && let Some((length, replacement)) = edit(&text[..at], &text[at..])
        {
            edited.push_str(&text[copied..at]);
            edited.push_str(&replacement);
            copied = at + length;
        }
    }
    if copied == 0 { text } else { (edited + &text[copied..]).into() }
}

/// The text up to a closing character that is near.
fn up_to(text: &str, close: u8, reach: usize) -> Option<&str> {
    text.bytes().take(reach).position(|byte| byte == close).map(|end| &text[..end])
}

/// Tags that break the line leave a `\n`, and `<pre>` leaves a fence.
pub fn without_tags(text: Cow<str>) -> Cow<str> {
    rewrite(text, '<', |before, rest| {
        let tag = up_to(&rest[1..], b'>', 200)?;
        let (name, attributes) = tag.split_once(' ').unwrap_or((tag, ""));
        let name = name.trim_matches('/');
        let (_, replacement) = TAGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let is_tag = matches!(attributes, "" | "/" | "open") || attributes.contains('=');
        let at_edge = before.is_empty() || rest[tag.len() + 2..].trim_start().is_empty();
        let replacement = if at_edge && *replacement == "\n" { "" } else { replacement };
        is_tag.then(|| (tag.len() + 2, replacement.to_owned()))
    })
}

pub fn without_entities(text: Cow<str>) -> Cow<str> {
    rewrite(text, '&', |_, rest| {
        // Text that went through two escapers has `&amp;lt;`.
        let twice = rest.strip_prefix("&amp;").and_then(entity).map(|(length, c)| (length + 5, c));
        let (length, c) =
            twice.or_else(|| entity(&rest[1..]).map(|(length, c)| (length + 1, c)))?;
        Some((length, c.to_string()))
    })
}

fn entity(text: &str) -> Option<(usize, char)> {
    let name = up_to(text, b';', 9)?;
    let c = match name.strip_prefix('#') {
        Some(code) => char::from_u32(match code.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => code.parse().ok()?,
        })?,
        None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    };
    Some((name.len() + 1, if c.is_whitespace() || c.is_control() { ' ' } else { c }))
}

/// Smart quotes and dashes, and full-width punctuation, as they were typed.
pub fn with_plain_punctuation(text: Cow<str>) -> Cow<str> {
    if text.is_ascii() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '“' | '”' | '„' | '″' => plain.push('"'),
            '‘' | '’' | '′' => plain.push('\''),
            '，' => plain.push(','),
            '：' => plain.push(':'),
            '‐' | '‑' | '−' => plain.push('-'),
            '–' | '—' => {
                // Editors make one dash of both `-n` and `--namespace`.
                let word = text[at + c.len_utf8()..].bytes().take(3);
                let letters = word.take_while(u8::is_ascii_alphabetic).count();
                let is_double = match letters {
                    0 => c == '—',
                    _ => letters == 3 && (plain.is_empty() || plain.ends_with(' ')),
                };
                plain.push_str(if is_double { "--" } else { "-" });
            }
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// Keeps the stars of `***HIDDEN***` and `10.**.**.4`.
pub fn without_bold(text: Cow<str>) -> Cow<str> {
    let opens = |before: &str, after: &str| {
        before.chars().next_back().is_none_or(|c| c.is_whitespace() || "([\"".contains(c))
            && after.starts_with(|c: char| !c.is_whitespace() && !"*.".contains(c))
    };
    rewrite(text, '*', |before, rest| {
        let after = rest.strip_prefix("**")?;
        let is_mask = before
            .strip_suffix('.')
            .is_some_and(|address| address.ends_with(|c: char| c.is_ascii_digit() || c == '*'));
        let closes = before.ends_with(|c: char| !c.is_whitespace() && c != '*')
            && !is_mask
            && after.chars().next().is_none_or(|c| c.is_whitespace() || ":,.;)".contains(c));
        (opens(before, after) || closes).then(|| (2, String::new()))
    })
}

/// Markdown's backslashes, and the links that it makes of addresses.
pub fn without_escapes(text: Cow<str>) -> Cow<str> {
    let text = rewrite(text, '\\', |before, rest| {
        let is_escape = rest[1..].starts_with(['_', '<', '>', '[', ']', '#', '*', '-']);
        (is_escape && !before.ends_with('\\')).then(|| (1, String::new()))
    });
    rewrite(text, '[', |_, rest| {
        let label = up_to(&rest[1..], b']', 300)?;
        let target = up_to(rest[label.len() + 2..].strip_prefix("(http")?, b')', 600)?;
        Some((label.len() + target.len() + 8, label.to_owned()))
    })
}

/// Parts `10.0.0.72021-04-06 09:15:02`, where output without a final newline met a log line.
pub fn with_dates_apart(text: Cow<str>) -> Cow<str> {
    let text = rewrite(text, '2', |before, rest| {
        let is_date = || fits(rest, "2099-99-99") || fits(rest, "2099/99/99");
        let is_fused = before.ends_with(|c: char| c.is_ascii_digit()) && is_date();
        (is_fused && ends_with_address(before)).then(|| (1, " 2".to_owned()))
    });
    rewrite(text, ':', |_, rest| {
        let after = rest.get(6..).filter(|_| fits(rest, ":99:999"))?;
        let length =
            after.bytes().take(16).take_while(|b| b.is_ascii_digit() || *b == b'.').count();
        ends_with_address(&after[..length]).then(|| (6, format!("{} ", &rest[..6])))
    })
}

/// Whether text starts in a shape in which `9` stands for any digit.
pub fn fits(text: &str, shape: &str) -> bool {
    let agree = |(own, wanted): (u8, u8)| own == wanted || (wanted == b'9' && own.is_ascii_digit());
    text.len() >= shape.len() && text.bytes().zip(shape.bytes()).all(agree)
}

fn ends_with_address(text: &str) -> bool {
    let is_part = |byte: &u8| byte.is_ascii_digit() || b".:".contains(byte);
    let tail = &text[text.len() - text.bytes().rev().take(22).take_while(is_part).count()..];
    tail.split(':').any(|part| part.parse::<std::net::Ipv4Addr>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_go_and_angle_brackets_of_output_stay() {
        let text = "<b>eth0</b>: <BROADCAST,UP> <none><br/><a pod> <span class=\"x\">up</span>";
        assert_eq!(without_tags(text.into()), "eth0: <BROADCAST,UP> <none>\n<a pod> up");
    }

    #[test]
    fn entities_are_decoded_and_query_strings_are_not() {
        let text = "&lt;none&gt; &amp;quot;x&#34; ?a=1&amp;b=2&limit=5;";
        assert_eq!(without_entities(text.into()), "<none> \"x\" ?a=1&b=2&limit=5;");
    }

    #[test]
    fn dashes_become_the_flags_that_were_typed() {
        let text = "kubectl –n shop get pods —all-namespaces “x”";
        assert_eq!(
            with_plain_punctuation(text.into()),
            "kubectl -n shop get pods --all-namespaces \"x\""
        );
    }

    #[test]
    fn bold_goes_and_masks_stay() {
        let text = "**Error:** ***HIDDEN*** 10.**.**.4 10.1.2.** **failed**";
        assert_eq!(without_bold(text.into()), "Error: ***HIDDEN*** 10.**.**.4 10.1.2.** failed");
    }

    #[test]
    fn escapes_and_links_are_undone() {
        let text = r"net\_raw \[x\] [http://a.test/b](http://a.test/b): refused";
        assert_eq!(without_escapes(text.into()), "net_raw [x] http://a.test/b: refused");
    }

    #[test]
    fn an_address_is_parted_from_a_timestamp() {
        let mend = |text: &'static str| with_dates_apart(text.into());
        assert_eq!(mend("with 10.6.0.212023-05-02 08:00:01"), "with 10.6.0.21 2023-05-02 08:00:01");
        assert_eq!(mend("08:00:0110.6.0.21 up"), "08:00:01 10.6.0.21 up");
        assert_eq!(mend("build 12023-05-02 08:00:01.5"), "build 12023-05-02 08:00:01.5");
    }
}
