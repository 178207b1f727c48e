//! Lines for a terminal: indented, wrapped and perhaps coloured.

use clap::builder::styling::{AnsiColor, Style};

use crate::report::words;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const COMMAND: Style = AnsiColor::Cyan.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();

/// What the reader's terminal can show.
#[derive(Debug, Clone, Copy)]
pub struct Terminal {
    pub width: usize,
    pub colour: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { width: 100, colour: false }
    }
}

pub struct Page {
    pub terminal: Terminal,
    text: String,
}

impl Page {
    pub fn new(terminal: Terminal) -> Self {
        Self { terminal, text: String::new() }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn paint(&self, style: Style, text: &str) -> String {
        if self.terminal.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    /// A line that is never wrapped.
    pub fn line(&mut self, text: &str) {
        self.text += text.trim_end();
        self.text.push('\n');
    }

    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, indent: &str, text: &str) {
        self.gap();
        self.wrap(indent, indent, &[(STRONG, text)]);
    }

    pub fn paragraph(&mut self, indent: &str, text: &str) {
        self.wrap(indent, indent, &[(PLAIN, text)]);
    }

    /// Fills lines with the words of `parts`, after `first` on the first line and `rest` on the
    /// others. What stands between backticks is a command, and stays on one line.
    pub fn wrap(&mut self, first: &str, rest: &str, parts: &[(Style, &str)]) {
        let mut indent = first;
        let mut line: Vec<(Style, String)> = Vec::new();
        let mut used = first.chars().count();
        for (style, text) in parts {
            for word in unbreakable(text) {
                let length = word.chars().count();
                if !line.is_empty() && used + length > self.terminal.width {
                    self.styled_line(indent, &std::mem::take(&mut line));
                    (indent, used) = (rest, rest.chars().count());
                }
                match line.last_mut() {
                    Some((last, run)) if last == style => run.extend([" ", word]),
                    _ => line.push((*style, word.to_owned())),
                }
                used += length + 1;
            }
        }
        self.styled_line(indent, &line);
    }

    fn styled_line(&mut self, indent: &str, runs: &[(Style, String)]) {
        let painted = runs.iter().map(|(style, run)| {
            let pieces = words::spans(run).map(|(piece, is_command)| match is_command {
                true => format!("`{}`", self.paint(COMMAND, piece)),
                false => self.paint(*style, piece),
            });
            pieces.collect::<String>()
        });
        self.line(&format!("{indent}{}", painted.collect::<Vec<_>>().join(" ")));
    }
}

fn unbreakable(text: &str) -> impl Iterator<Item = &str> {
    let has_commands = words::spans(text).any(|(_, is_command)| is_command);
    let mut in_command = false;
    let words = text.split(move |c| {
        in_command ^= has_commands && c == '`';
        c == ' ' && !in_command
    });
    words.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_never_breaks_a_command() {
        let mut page = Page::new(Terminal { width: 20, colour: false });
        page.wrap("- ", "  ", &[(PLAIN, "Now run `ip link set bond1 mtu 9000`, then look again.")]);
        assert_eq!(
            page.finish(),
            "- Now run\n  `ip link set bond1 mtu 9000`,\n  then look again.\n"
        );
    }
}
