//! Cuts rows at commands, fences, prose and known headers, and hands each piece to its parser.

mod record;
mod session;

use std::ops::Range;

use self::record::Recorder;
use self::session::Session;
use super::hints::{self, Caption};
use super::invocation::{self, Effect, Invocation};
use super::prompt::{self, TypedLine};
use super::prose::{is_caption, is_ellipsis, is_prose};
use super::{Place, Row, indent};
use crate::facts::{Completeness, Scope, Store};
use crate::parse::{self, Format, Line, Origin, Scanner, log::is_log_line};

/// A fence around fewer lines holds an excerpt, not a whole listing.
const FEWEST_LINES_OF_A_LISTING: usize = 3;

/// What the rows hold. Spans are numbered by row.
pub(super) fn read(rows: &[Row], origin: &Origin, scanner: &Scanner) -> Store {
    let mut lines: Vec<Line> =
        (1..=u32::MAX).zip(rows).map(|(number, row)| Line { number, text: &row.text }).collect();
    let typed = commands(rows);
    dedent_transcripts(&mut lines, &typed);
    let mut cutter = Cutter {
        rows,
        lines: &lines,
        base: origin.scope.clone(),
        session: Session::default(),
        heading: Heading::default(),
        recorder: Recorder::new(&lines, origin, scanner),
    };
    if let Some(command) = &origin.command {
        let commands = hints::from_file_name(command, &origin.scope);
        cutter.base = commands[0].scope.clone();
        cutter.heading = Heading { commands, source: Source::FileName, place: None };
    }
    let mut start = 0;
    for (index, row) in rows.iter().enumerate() {
        if row.is_fence() || typed[index].is_some() {
            cutter.segment(start..index);
            start = index + 1;
        }
        if let Some(line) = typed[index] {
            let next = typed.get(index + 1).copied().flatten();
            cutter.command(index, line, next.is_some_and(|next| next.prompt.is_some()));
        }
    }
    cutter.segment(start..rows.len());
    cutter.recorder.finish()
}

/// The command on each row. An indented one is part of a script or a manifest, unless a prompt or
/// the space around it says otherwise.
fn commands<'a>(rows: &'a [Row]) -> Vec<Option<TypedLine<'a>>> {
    let command_on = |(index, row): (usize, &'a Row)| {
        let typed = prompt::typed(&row.text)?;
        let is_sure = typed.prompt.is_some_and(|prompt| prompt != prompt::Prompt::Sign('#'));
        let stands_apart =
            || index == 0 || rows[index - 1].text.is_empty() && indent(&row.text) <= 4;
        (is_sure || indent(&row.text) <= 1 || stands_apart()).then_some(typed)
    };
    rows.iter().enumerate().map(command_on).collect()
}

/// Output is indented as far as its prompt.
fn dedent_transcripts(lines: &mut [Line], typed: &[Option<TypedLine>]) {
    let mut margin = 0;
    for (line, typed) in lines.iter_mut().zip(typed) {
        let own = indent(line.text);
        if typed.is_some() {
            margin = own;
        } else if own < margin && !line.text.is_empty() {
            margin = 0;
        }
        line.text = &line.text[margin.min(own)..];
    }
}

/// What stands over the rows that come next.
#[derive(Default)]
struct Heading {
    /// The commands whose output has not been met yet.
    commands: Vec<Invocation>,
    source: Source,
    /// Where a caption says that they were seen.
    place: Option<Scope>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Source {
    /// A command line, which is believed over the look of the output.
    Typed,
    /// A sentence, which is believed only if the output agrees.
    #[default]
    Sentence,
    FileName,
}

struct Cutter<'a> {
    rows: &'a [Row<'a>],
    lines: &'a [Line<'a>],
    /// What is known of the whole file.
    base: Scope,
    session: Session<'a>,
    heading: Heading,
    recorder: Recorder<'a>,
}

impl<'a> Cutter<'a> {
    fn command(&mut self, index: usize, typed: TypedLine<'a>, prompt_follows: bool) {
        let place = self.heading.place.take();
        let scope =
            self.session.scope_at(typed.prompt, place.as_ref().unwrap_or(&self.base), &self.base);
        let mut commands = invocation::invocations(typed.command, &scope);
        self.session.note(typed.prompt, &commands);
        let prompted = typed.prompt.is_some();
        let quoted = self.rows[index].quoted && !prompted;
        self.recorder.commands(index, &commands, prompted, quoted, prompted && prompt_follows);
        self.recorder.settings(index);
        // A daemon's command line is also what `ps` and unit files show.
        if !prompted && let Some((format, _)) = claim(&self.lines[index..=index]) {
            self.recorder.artifact(format, index..index + 1, None, &scope, Completeness::Filtered);
        }
        commands.retain(|command| command.effect != Effect::Hidden);
        self.heading = Heading { commands, source: Source::Typed, place };
    }

    /// Reads the rows between two commands or fences.
    fn segment(&mut self, rows: Range<usize>) {
        let Some(mut at) = rows.clone().find(|at| !self.rows[*at].is_blank()) else { return };
        // The scope of the output that is being read, until prose resumes.
        let mut scope: Option<Scope> = None;
        let mut in_log = false;
        while at < rows.end {
            let rest = at..rows.end;
            if self.rows[at].is_blank() {
                at += 1;
                continue;
            }
            if let Some(end) = self.commanded_output(rest.clone()) {
                (at, scope) = (end, None);
                continue;
            }
            let follows_command = self.heading.source == Source::Typed
                && at == rows.start
                && self.rows[at - 1].place == self.rows[at].place
                && !self.heading.commands.is_empty();
            if let Some(command) = self.heading.commands.last() {
                in_log = command.effect == Effect::PrintsLog;
                scope = Some(command.scope.clone());
            }
            let commands = std::mem::take(&mut self.heading.commands);
            if let Some((format, length)) = claim(&self.lines[rest.clone()]) {
                let piece = at..at + length.min(rest.len());
                let own = scope.clone().filter(|_| !in_log).or(self.heading.place.take());
                let completeness = self.uncommanded_completeness(&piece, commands.last());
                at = piece.end;
                self.recorder.artifact(
                    format,
                    piece,
                    None,
                    own.as_ref().unwrap_or(&self.base),
                    completeness,
                );
                continue;
            }
            if !follows_command && self.is_authors(at, in_log) {
                (scope, in_log) = (None, false);
                self.sentence(at);
            } else {
                let own = scope.as_ref().or(self.heading.place.as_ref()).unwrap_or(&self.base);
                self.recorder.loose(at, own, in_log);
            }
            at += 1;
        }
        // A caption holds for the commands of one fence.
        if self.rows.get(rows.end).is_some_and(|row| row.place == Place::FenceEnd) {
            self.heading.place = None;
        }
    }

    /// Whether the author of the report wrote a row.
    fn is_authors(&self, at: usize, in_log: bool) -> bool {
        let (row, text) = (&self.rows[at], self.lines[at].text);
        let follows_gap = at == 0 || self.rows[at - 1].text.is_empty();
        let is_caption = || {
            hints::caption(text, &self.base).is_some()
                || (follows_gap && is_caption(text) && (in_log || text.contains(' ')))
        };
        match row.place {
            Place::Fenced => follows_gap && text.ends_with(':') && is_prose(text),
            _ => {
                !row.code.is_empty()
                    || is_prose(text)
                    || is_caption()
                    || (follows_gap && is_remark(text))
            }
        }
    }

    fn sentence(&mut self, at: usize) {
        let (row, text) = (&self.rows[at], self.lines[at].text);
        self.heading = Heading::default();
        self.recorder.loose(at, &self.base, false);
        for typed in row.code.iter().filter_map(|code| prompt::typed(code)) {
            let mut commands = invocation::invocations(typed.command, &self.base);
            self.recorder.commands(at, &commands, false, true, false);
            // In `kubectl logs web-0` says:
            if text.ends_with(':') && row.code.len() == 1 {
                commands.retain(|command| command.effect != Effect::Hidden);
                commands.iter_mut().for_each(|command| command.limit(Completeness::Filtered));
                self.heading.commands = commands;
            }
        }
        match hints::caption(text, &self.base) {
            Some(Caption::File(command)) => {
                self.heading.commands = vec![Invocation::new(command, self.base.clone())];
            }
            Some(Caption::Place(scope)) => self.heading.place = Some(scope),
            None => {}
        }
    }

    /// Reads the output of a waiting command if it starts here, and says where it ends.
    fn commanded_output(&mut self, rows: Range<usize>) -> Option<usize> {
        let commands = &self.heading.commands;
        commands.first()?;
        let is_filler = |at: &usize| self.rows[*at].is_blank() || is_ellipsis(self.lines[*at].text);
        let first = rows.clone().find(|at| !is_filler(at))?;
        let lines = &self.lines[first..rows.end];
        let known = commands.iter().enumerate().flat_map(|(index, invocation)| {
            let formats =
                parse::formats().filter(|format| (format.printed_by)(&invocation.command));
            formats.map(move |format| (index, format))
        });
        let known: Vec<(usize, &Format)> = known.collect();
        let (index, format) =
            known.iter().copied().find(|(_, format)| (format.claims)(lines) > 0).or_else(|| {
                let (index, format) = *known.first()?;
                let is_only = known.iter().all(|(other, _)| *other == index);
                let is_believed = match self.heading.source {
                    Source::Typed => {
                        is_only
                            && (first > 0 && !self.rows[first - 1].text.is_empty()
                                || !self.is_authors(first, false))
                    }
                    Source::FileName => claim(lines).is_none() && !is_prose(lines[0].text),
                    Source::Sentence => {
                        self.rows[first].place == Place::Fenced
                            && claim(lines).is_none()
                            && commands[index].command.file().is_some()
                    }
                };
                is_believed.then_some((index, format))
            })?;
        let invocation = self.heading.commands.remove(index);
        if self.heading.source != Source::Typed {
            self.heading.commands.clear();
        }
        self.heading.commands.drain(..index.min(self.heading.commands.len()));
        let end = self.end_of_output(format, first..rows.end);
        let piece = rows.start..end;
        let completeness = invocation.completeness.min(self.completeness(&piece));
        self.recorder.artifact(
            format,
            first..end,
            Some(invocation.command),
            &invocation.scope,
            completeness,
        );
        Some(end)
    }

    /// Output goes on until prose, a log or another format's output starts.
    fn end_of_output(&self, format: &Format, rows: Range<usize>) -> usize {
        let claimed = |at: usize| (format.claims)(&self.lines[at..rows.end]);
        let is_recognised = claimed(rows.start) > 0;
        let first = if is_recognised {
            claimed(rows.start)
        } else {
            claim(&self.lines[rows.clone()]).map_or(1, |(_, length)| length)
        };
        let mut end = (rows.start + first).min(rows.end);
        let mut at = end;
        while at < rows.end {
            let text = self.lines[at].text;
            let own = claimed(at);
            let is_whole_file = self.heading.source == Source::FileName;
            let is_other = || {
                let after_gap = self.rows[at - 1].text.is_empty();
                claim(&self.lines[at..rows.end]).is_some() && (is_recognised || after_gap)
                    || (!is_whole_file && self.is_authors(at, false))
                    || (is_recognised
                        && after_gap
                        && is_log_line(text)
                        && format.name != "systemctl status")
            };
            if own == 0 && !text.is_empty() && indent(text) == 0 && is_other() {
                break;
            }
            at = (at + own.max(1)).min(rows.end);
            if !text.is_empty() {
                end = at;
            }
        }
        end
    }

    /// Truncated if lines were left out in a piece or next to it.
    fn completeness(&self, piece: &Range<usize>) -> Completeness {
        let near = &self.lines[piece.start.saturating_sub(1)..self.lines.len().min(piece.end + 1)];
        if near.iter().any(|line| is_ellipsis(line.text)) {
            Completeness::Truncated
        } else {
            Completeness::Complete
        }
    }

    /// Output that no command vouches for is whole only if it has a file or a fence to itself.
    fn uncommanded_completeness(
        &self,
        piece: &Range<usize>,
        command: Option<&Invocation>,
    ) -> Completeness {
        let before =
            self.rows[..piece.start].iter().rfind(|row| !row.is_blank()).map(|row| row.place);
        let after = self.rows[piece.end..].iter().find(|row| !row.is_blank()).map(|row| row.place);
        let is_alone = match (before, after) {
            (None, None) => true,
            (Some(Place::FenceStart), Some(Place::FenceEnd)) => {
                piece.len() >= FEWEST_LINES_OF_A_LISTING
            }
            _ => false,
        };
        let vouched = match command {
            Some(typed)
                if self.heading.source == Source::Typed && typed.command.file().is_some() =>
            {
                typed.completeness
            }
            _ if is_alone => command.map_or(Completeness::Complete, |command| command.completeness),
            _ => Completeness::Filtered,
        };
        vouched.min(self.completeness(piece))
    }
}

/// The first format that knows these lines, and how many of them.
fn claim(lines: &[Line]) -> Option<(&'static Format, usize)> {
    parse::formats().map(|format| (format, (format.claims)(lines))).find(|(_, length)| *length > 0)
}

/// A few plain words that, after a blank line, are more likely the author's than a program's.
fn is_remark(text: &str) -> bool {
    let mut words = super::opening(text).split(' ');
    text.ends_with('.')
        && words.next().is_some_and(super::prose::is_capitalised)
        && words.all(|word| !word.is_empty() && !word.ends_with(':'))
        && !text.split(' ').next().is_some_and(|first| first.ends_with(':'))
        && !is_log_line(text)
}
