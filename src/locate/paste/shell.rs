//! Splits a command line into pipelines and words, as a shell would.

/// A simple command: its words, without quotes or redirections.
pub type Words = Vec<String>;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pipeline {
    pub stages: Vec<Words>,
    /// Its output went to a file.
    pub redirected: bool,
}

pub fn pipelines(line: &str) -> Vec<Pipeline> {
    let mut splitter = Splitter::default();
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\'' | '"' => splitter.word().extend(chars.by_ref().take_while(|next| *next != c)),
            '\\' => splitter.word().extend(chars.next()),
            '$' if chars.peek() == Some(&'(') => {
                let word = splitter.word();
                word.push('$');
                word.extend(chars.by_ref().take_while(|next| *next != ')'));
                word.push(')');
            }
            '#' if splitter.word.is_none() => break,
            '|' if chars.next_if_eq(&'|').is_none() => splitter.end_stage(),
            '|' | ';' => splitter.end_pipeline(),
            // An ampersand inside a word is part of a URL that lost its quotes.
            '&' if chars.next_if_eq(&'&').is_some() || splitter.word.is_none() => {
                splitter.end_pipeline();
            }
            // `<pod>` is a placeholder.
            '>' if !splitter.word.as_ref().is_some_and(|word| word.contains('<')) => {
                let is_errors = splitter.word.take_if(|word| word == "2").is_some();
                splitter.end_word();
                chars.next_if_eq(&'>');
                let to_stream = chars.next_if_eq(&'&').is_some();
                splitter.pipeline.redirected |= !is_errors && !to_stream;
                splitter.skips_word = true;
            }
            _ if c.is_whitespace() => splitter.end_word(),
            _ => splitter.word().push(c),
        }
    }
    splitter.end_pipeline();
    splitter.done
}

#[derive(Default)]
struct Splitter {
    done: Vec<Pipeline>,
    pipeline: Pipeline,
    stage: Words,
    word: Option<String>,
    /// The next word is the target of a redirection.
    skips_word: bool,
}

impl Splitter {
    fn word(&mut self) -> &mut String {
        self.word.get_or_insert_default()
    }

    fn end_word(&mut self) {
        if let Some(word) = self.word.take()
            && !std::mem::take(&mut self.skips_word)
        {
            self.stage.push(word);
        }
    }

    fn end_stage(&mut self) {
        self.end_word();
        if !self.stage.is_empty() {
            self.pipeline.stages.push(std::mem::take(&mut self.stage));
        }
    }

    fn end_pipeline(&mut self) {
        self.end_stage();
        let pipeline = std::mem::take(&mut self.pipeline);
        if !pipeline.stages.is_empty() {
            self.done.push(pipeline);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_pipes_lists_and_redirections_are_understood() {
        let found = pipelines("ip r 2>&1|grep -E 'a|b c' && echo \"x y\" > /tmp/f; ls <dir> # why");
        let shown: Vec<_> =
            found.iter().map(|p| format!("{:?} {}", p.stages, p.redirected)).collect();
        assert_eq!(
            shown,
            [
                r#"[["ip", "r"], ["grep", "-E", "a|b c"]] false"#,
                r#"[["echo", "x y"]] true"#,
                r#"[["ls", "<dir>"]] false"#,
            ]
        );
    }
}
