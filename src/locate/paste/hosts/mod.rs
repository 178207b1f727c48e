//! Divides a text that holds the output of many hosts into each one's turn.
//!
//! ```text
//! elm | CHANGED | rc=0 >>     [1] 09:00:00 [SUCCESS] elm     == elm ==     elm: default via …
//! ```

mod headings;
pub mod unnamed;

use arcstr::ArcStr;
use foldhash::HashMap;

use super::programs::base_name;
use super::{claim, prompt, shell};
use crate::facts::Products;
use crate::locate::node_names;
use crate::parse::{Line, Scanner};

/// Programs that run one command on many hosts.
pub const FAN_OUTS: [&str; 5] = ["ansible", "pdsh", "clush", "parallel-ssh", "pssh"];
const LONGEST_LOOP: usize = 12;

/// Whose the rows are from here on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Turn {
    Of {
        host: ArcStr,
        has_failed: bool,
    },
    /// Several hosts', with nothing to tell them apart.
    Mixed,
    Over,
}

impl Turn {
    fn of(host: &str) -> Self {
        Self::Of { host: host.into(), has_failed: false }
    }
}

/// The lines, with each host's together, and the place before which each turn starts.
#[derive(Default)]
pub struct Divided<'a> {
    pub lines: Vec<Line<'a>>,
    pub turns: Vec<(usize, Turn)>,
}

/// How a command came to run on many hosts.
enum FanOut {
    Tool,
    /// With its list as typed, which may be `$(…)`.
    Loop(Vec<String>),
}

impl FanOut {
    fn of(command: &str) -> Option<Self> {
        let stages: Vec<_> =
            shell::pipelines(command).into_iter().flat_map(|own| own.stages).collect();
        let runs = |names: &[&str]| {
            stages
                .iter()
                .flat_map(|own| own.iter().take(3))
                .any(|word| names.contains(&base_name(word)))
        };
        if runs(&FAN_OUTS) {
            return Some(Self::Tool);
        }
        let list = stages.iter().find_map(|words| match words.first()?.as_str() {
            "for" => Some(words.get(3..)?.iter().flat_map(|own| headings::expanded(own)).collect()),
            "while" => Some(vec!["$".to_owned()]),
            _ => None,
        });
        list.filter(|_| runs(&["ssh"])).map(Self::Loop)
    }

    fn hosts(&self) -> Option<&[String]> {
        match self {
            Self::Loop(list) if !list.iter().any(|own| own.contains(['$', '`', '*'])) => Some(list),
            _ => None,
        }
    }
}

/// How many lines a shell's loop takes that starts on the first; 1 if none does.
pub fn lines_of_loop<'t>(
    products: &Products,
    texts: impl Iterator<Item = &'t str> + Clone,
) -> usize {
    let opens = texts
        .clone()
        .next()
        .filter(|own| own.contains("for "))
        .and_then(|own| prompt::typed(products, own));
    if !opens.is_some_and(|own| own.command.starts_with("for ")) {
        return 1;
    }
    let ends = |text: &str| text.split([' ', ';', '>']).any(|word| word == "done");
    1 + texts.take(LONGEST_LOOP).position(ends).unwrap_or(0)
}

pub fn divide<'a>(lines: Vec<Line<'a>>, scanner: &Scanner, file: &str) -> Divided<'a> {
    let is_telling = |line: &Line| {
        ["ssh ", "dsh ", "lush ", "ansible "].iter().any(|word| line.text.contains(word))
            || headings::of_tool(std::slice::from_ref(line)).is_some()
    };
    let titled = headings::titled_hosts(&lines);
    let has_prefixes = lines.windows(2).any(|pair| {
        prefixed(pair[0].text)
            .zip(prefixed(pair[1].text))
            .is_some_and(|(one, next)| one.0 == next.0)
    });
    if !titled && !has_prefixes && !lines.iter().any(is_telling) {
        return Divided { lines, turns: Vec::new() };
    }
    let mut divider =
        Divider { scanner, file, titled, out: Divided::default(), unnamed: HashMap::default() };
    let products = &scanner.products;
    let mut rest = &lines[..];
    while let Some(first) = rest.first() {
        let typed = prompt::typed(products, first.text);
        let length = typed.map_or(0, |_| lines_of_loop(products, rest.iter().map(|own| own.text)));
        let later = rest.iter().take(length).skip(1).map(|own| own.text.trim_start_matches('>'));
        let command =
            typed.map(|own| later.fold(own.command.to_owned(), |all, own| all + ";" + own));
        let is_output = |line: &&Line| {
            let is_fan_out = || FAN_OUTS.contains(&line.text.split(' ').next().unwrap_or_default());
            !prompt::typed(products, line.text).is_some_and(|own| {
                own.prompt.map_or_else(is_fan_out, |prompt| {
                    prompt != prompt::Prompt::Sign('#') || FanOut::of(own.command).is_some()
                })
            })
        };
        let end = length.max(1) + rest[length.max(1)..].iter().take_while(is_output).count();
        divider.out.lines.extend(&rest[..length]);
        divider.output(&rest[length..end], command.as_deref().and_then(FanOut::of));
        rest = &rest[end..];
    }
    divider.out
}

/// The host and the line in `elm: text`, as pdsh and clush print it.
fn prefixed(text: &str) -> Option<(&str, &str)> {
    let (host, rest) = text.split_at(text.bytes().take_while(headings::is_in_name).count());
    let rest = rest.strip_prefix(": ").or((rest == ":").then_some(""))?;
    headings::is_name(host).then_some((host, rest))
}

struct Divider<'a, 's> {
    scanner: &'s Scanner,
    file: &'s str,
    /// Whether the text has titles such as `== worker1 ==` for several hosts.
    titled: bool,
    out: Divided<'a>,
    /// What stands for the hosts of a loop whose list is not spelled out.
    unnamed: HashMap<Vec<String>, Vec<String>>,
}

impl<'a> Divider<'a, '_> {
    fn turn(&mut self, turn: Turn) {
        if turn != Turn::Over || self.out.turns.last().is_some_and(|(_, last)| *last != turn) {
            self.out.turns.push((self.out.lines.len(), turn));
        }
    }

    fn output(&mut self, lines: &[Line<'a>], fan_out: Option<FanOut>) {
        let (start, turns) = (self.out.lines.len(), self.out.turns.len());
        // A title also holds for the commands below it.
        let mut is_open = false;
        let mut rest = lines;
        while let Some(&line) = rest.first() {
            let title =
                || headings::titled(line.text, fan_out.as_ref().map(FanOut::hosts), self.titled);
            let taken = if let Some(heading) = headings::of_tool(rest) {
                is_open = true;
                self.headed(heading, rest)
            } else if let Some(host) = title() {
                is_open = fan_out.is_some();
                self.turn(Turn::of(&host));
                1
            } else if !is_open && prefixed(line.text).is_some() {
                self.prefixed(rest, fan_out.is_some())
            } else {
                let is_end = if is_open {
                    line.text.starts_with("```")
                } else {
                    headings::is_title(line.text)
                };
                if is_end {
                    is_open = false;
                    self.turn(Turn::Over);
                }
                self.out.lines.push(line);
                1
            };
            rest = &rest[taken..];
        }
        if let Some(fan_out) = fan_out.filter(|_| self.out.turns.len() == turns) {
            self.out.lines.truncate(start);
            self.unheaded(lines, &fan_out);
        } else if is_open {
            self.turn(Turn::Over);
        }
    }

    /// Says how many lines it took.
    fn headed(&mut self, heading: headings::Heading<'a>, lines: &[Line<'a>]) -> usize {
        const MOST_REPEATED_LINES: usize = 200_000;
        let below = &lines[heading.length..];
        let is_own = |at: &usize| {
            headings::of_tool(&below[*at..]).is_none() && !below[*at].text.starts_with("```")
        };
        let shared =
            if heading.hosts.len() > 1 { (0..below.len()).take_while(is_own).count() } else { 0 };
        for (index, host) in heading.hosts.iter().enumerate() {
            if index > 0 && self.out.lines.len() + shared > MOST_REPEATED_LINES {
                break;
            }
            self.turn(Turn::Of { host: host.as_str().into(), has_failed: heading.has_failed });
            let inline = heading.inline.into_iter().flat_map(|own| own.split("\\n"));
            self.out.lines.extend(inline.map(|text| Line { text, ..lines[0] }));
            self.out.lines.extend(&below[..shared]);
        }
        heading.length + shared
    }

    /// Sorts a run of lines by the hosts before them, and says how long it is.
    fn prefixed(&mut self, lines: &[Line<'a>], is_expected: bool) -> usize {
        let (mut hosts, mut places) = (Vec::<(&str, Vec<Line>)>::new(), HashMap::default());
        let mut length = 0;
        for &line in lines {
            match prefixed(line.text) {
                Some((host, text)) => {
                    let place = *places.entry(host).or_insert(hosts.len());
                    hosts.resize_with(hosts.len().max(place + 1), || (host, Vec::new()));
                    hosts[place].1.push(Line { text, ..line });
                }
                // The tool's own remarks fall between its hosts' lines.
                None if line.text.starts_with("pdsh@") => {}
                None => break,
            }
            length += 1;
        }
        hosts.retain(|(host, _)| *host != "clush");
        let is_output = |(host, own): &(&str, Vec<Line>)| {
            node_names::may_name_node(host)
                && claim(own, self.scanner).is_some_and(|(_, length)| length > 1)
        };
        if !is_expected && hosts.iter().filter(|own| is_output(own)).count() < 2 {
            self.out.lines.extend(&lines[..length]);
            return length;
        }
        for (host, own) in hosts {
            self.turn(Turn::of(host));
            self.out.lines.extend(own);
        }
        self.turn(Turn::Over);
        length
    }

    /// Outputs that run into each other start alike, so they can be counted off.
    fn unheaded(&mut self, lines: &[Line<'a>], fan_out: &FanOut) {
        let is_filler = |line: &&Line| line.text.trim().is_empty() || line.text.starts_with("```");
        let (before, rest) = lines.split_at(lines.iter().take_while(is_filler).count());
        let (output, after) =
            rest.split_at(rest.iter().take_while(|own| !own.text.starts_with("```")).count());
        self.out.lines.extend(before);
        let parts = self.counted_off(output, fan_out);
        if parts.is_empty() && !output.is_empty() {
            self.turn(Turn::Mixed);
            self.out.lines.extend(output);
        }
        for (host, own) in parts {
            self.turn(Turn::of(&host));
            self.out.lines.extend(own);
        }
        self.turn(Turn::Over);
        self.out.lines.extend(after);
    }

    fn counted_off<'l>(
        &mut self,
        lines: &'l [Line<'a>],
        fan_out: &FanOut,
    ) -> Vec<(String, &'l [Line<'a>])> {
        let FanOut::Loop(list) = fan_out else { return Vec::new() };
        let Some(first) = lines.iter().position(|line| !line.text.starts_with('#')) else {
            return Vec::new();
        };
        let opening =
            |text: &'a str| text.split([' ', '=']).take(if text.contains('=') { 1 } else { 2 });
        let starts = |is_alike: &dyn Fn(&'a str) -> bool| {
            Vec::from_iter(
                (first..lines.len()).filter(|at| is_alike(lines[*at].text)).map(|at| at - first),
            )
        };
        let ways = [
            starts(&|text| text == lines[first].text),
            starts(&|text| opening(text).eq(opening(lines[first].text))),
            vec![0],
        ];
        // Only the loopback device is sure to open each host's part once.
        if fan_out.hosts().is_none() && lines[first].text.starts_with("1: lo") {
            let names = ways[1].iter().map(|at| unnamed::name(self.file, lines[*at].number));
            self.unnamed.entry(list.clone()).or_insert_with(|| names.collect());
        }
        let hosts =
            fan_out.hosts().or(self.unnamed.get(list).map(Vec::as_slice)).unwrap_or_default();
        let Some(starts) = ways.into_iter().find(|own| own.len() == hosts.len()) else {
            return Vec::new();
        };
        let ends = starts.iter().skip(1).copied().chain([lines.len()]);
        hosts
            .iter()
            .cloned()
            .zip(starts.iter().zip(ends).map(|(start, end)| &lines[*start..end]))
            .collect()
    }
}
