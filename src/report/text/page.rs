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
        let mut line = first.to_owned();
        let mut used = first.chars().count();
        let mut is_fresh = true;
        for (style, word) in
            parts.iter().flat_map(|(style, text)| unbreakable(text).map(|word| (*style, word)))
        {
            let length = word.chars().count();
            if !is_fresh && used + 1 + length > self.terminal.width {
                self.line(&line);
                (line, used) = (rest.to_owned(), rest.chars().count());
            } else if !is_fresh {
                line.push(' ');
                used += 1;
            }
            for (piece, is_command) in words::spans(word) {
                line += &match is_command {
                    true => format!("`{}`", self.paint(COMMAND, piece)),
                    false => self.paint(style, piece),
                };
            }
            used += length;
            is_fresh = false;
        }
        self.line(&line);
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
