//! Reads a terminal session that is too long to hold, one command's output at a time.
//!
//! Short outputs wait for the paste cutter, and a command that is typed again replaces what it
//! printed before. Long logs and lists are streamed. So memory follows the evidence, not the length.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};

use foldhash::{HashMap, HashSet};
use memchr::{memchr, memchr_iter, memchr3_iter, memrchr};

use super::context::Context;
use super::job::Reading;
use super::long_list::{self, Layout};
use super::{paste, recognise, text};
use crate::facts::{Completeness, Problem, Products, Scope, Store};
use crate::input::Stream;
use crate::parse::{Command, Line, Origin};

/// A shorter file goes to the cutter whole, and a longer one in batches of this size.
pub const BATCH: u64 = 8 << 20;
const LONG_OUTPUT: u64 = 1 << 20;
/// Of any other output, no more than this is cut up. The rest is searched for known messages.
const LONGEST_TABLE: u64 = 16 << 20;
/// Past either, only the last batch is still cut up.
const MOST_CUT: usize = 64 << 20;
const MOST_FACTS: usize = 120_000;
const CHUNK: u64 = 256 << 10;

/// Reads as far as the next prompt, and then ends until it is told to go on.
struct Outputs<'a, 's> {
    stream: Stream<'s>,
    products: &'a Products,
    chunk: Vec<u8>,
    position: usize,
    prompts: VecDeque<usize>,
    line: u32,
}

impl Outputs<'_, '_> {
    fn refill(&mut self) -> io::Result<()> {
        let is_mid_line = self.chunk.last().is_some_and(|last| *last != b'\n');
        self.chunk.clear();
        self.position = 0;
        (&mut self.stream).take(CHUNK).read_to_end(&mut self.chunk)?;
        (&mut self.stream).take(CHUNK).read_until(b'\n', &mut self.chunk)?;
        // Every prompt has one of these signs, or an arrow.
        let (chunk, mut done) = (&self.chunk, 0);
        let mut signs: Vec<usize> =
            memchr3_iter(b'$', b'#', b'%', chunk).chain(memchr_iter(0xe2, chunk)).collect();
        signs.sort_unstable();
        for sign in signs {
            if sign >= done {
                let start = memrchr(b'\n', &chunk[..sign]).map_or(0, |at| at + 1);
                done = memchr(b'\n', &chunk[sign..]).map_or(chunk.len(), |at| sign + at);
                let is_prompted =
                    || paste::is_prompted(self.products, &text::decode(&chunk[start..done]));
                self.prompts
                    .extend(((start > 0 || !is_mid_line) && is_prompted()).then_some(start));
            }
        }
        Ok(())
    }

    /// Passes the prompt at hand, and says whether anything is left.
    fn go_on(&mut self) -> io::Result<bool> {
        io::copy(self, &mut io::sink())?;
        self.prompts.pop_front();
        Ok(self.position < self.chunk.len())
    }
}

impl Read for Outputs<'_, '_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.position == self.chunk.len() {
            self.refill()?;
        }
        let end = self.prompts.front().map_or(self.chunk.len(), |at| *at);
        let length = (&self.chunk[self.position..end]).read(into)?;
        self.position += length;
        self.line = self.line.saturating_add(memchr_iter(b'\n', &into[..length]).count() as u32);
        Ok(length)
    }
}

/// A prompt's line with its output, and its number.
type Part = (u32, Vec<u8>);

struct Session<'a> {
    context: &'a Context<'a>,
    origin: &'a Origin,
    store: Store,
    waiting: Vec<Part>,
    waiting_bytes: usize,
    cut_bytes: usize,
    /// The latest long list under each command line.
    lists: HashMap<String, (u32, Store)>,
    is_full: bool,
}

pub fn read(
    context: &Context,
    stream: Stream,
    origin: &Origin,
    reading: &mut Reading,
) -> io::Result<()> {
    let (chunk, prompts) = Default::default();
    let products = &context.scanner.products;
    let mut outputs = Outputs { stream, products, chunk, position: 0, prompts, line: 1 };
    let (store, waiting, lists) = Default::default();
    let mut session = Session {
        context,
        origin,
        store,
        waiting,
        waiting_bytes: 0,
        cut_bytes: 0,
        lists,
        is_full: false,
    };
    let outcome = loop {
        let line = outputs.line;
        match session.output(line, Stream::new(&mut outputs)).and_then(|()| outputs.go_on()) {
            Ok(true) => {}
            other => break other.map(drop),
        }
    };
    session.cut_waiting();
    let mut lists: Vec<_> = session.lists.into_values().collect();
    lists.sort_by_key(|(line, _)| *line);
    reading.store.absorb(session.store);
    lists.into_iter().for_each(|(_, own)| reading.store.absorb(own));
    outcome
}

fn first_line(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr(b'\n', bytes).map_or(bytes.len(), |at| at + 1)]
}

impl Session<'_> {
    fn output(&mut self, line: u32, mut stream: Stream) -> io::Result<()> {
        if stream.ends_within(LONG_OUTPUT) {
            let (bytes, failure) = stream.into_buffered();
            self.keep((line, bytes));
            return failure.map_or(Ok(()), Err);
        }
        let (scanner, opening) = (self.context.scanner, first_line(stream.head()).to_vec());
        let typed = text::decode(&opening);
        let ran = paste::command_at(&scanner.products, &typed, &self.origin.scope);
        let (command, scope, is_log) = match ran {
            Some((command, scope, is_log)) => (Some(command), scope, is_log),
            None => (None, self.origin.scope.clone(), false),
        };
        let skipped = if command.is_some() { opening.len() } else { 0 };
        stream.consume(skipped);
        let (mut stream, below) = (Stream::new(stream), line + u32::from(skipped > 0));
        let origin = Origin { scope, command, ..self.origin.clone() };
        if is_log || recognise::looks_like_log(stream.head()) {
            return scanner.scan_log_from(below, &mut stream, &origin, &mut self.store);
        }
        let is_list = |own: &&Command| scanner.lists_objects(own);
        if let Some(command) = origin.command.as_ref().filter(is_list)
            && let Some(layout) = Layout::of(&mut stream, self.context)
        {
            let mut list = Reading::default();
            let outcome = long_list::read(
                self.context,
                command,
                &layout.starting_at(below),
                stream,
                &origin,
                &mut list,
            );
            self.lists.insert(typed.into_owned(), (line, list.store));
            return outcome;
        }
        let is_endless = recognise::is_endless(scanner, stream.head());
        let most = if is_endless {
            LONG_OUTPUT
        } else {
            LONGEST_TABLE.min(self.context.limits.buffered_size)
        };
        let mut kept = opening[..skipped].to_vec();
        (&mut stream).take(most).read_to_end(&mut kept)?;
        (&mut stream).take(CHUNK).read_until(b'\n', &mut kept)?;
        if !stream.fill_buf()?.is_empty() {
            let end = line.saturating_add(memchr_iter(b'\n', &kept).count() as u32);
            kept.extend(b"...\n");
            self.note_searched(end, "this output", "give it as a file of its own", !is_endless);
            self.search(end, &mut stream, origin.scope)?;
        }
        self.keep((line, kept));
        Ok(())
    }

    fn keep(&mut self, part: Part) {
        self.waiting_bytes += part.1.len();
        self.waiting.push(part);
        if self.waiting_bytes as u64 <= BATCH {
            return;
        }
        let mut later = HashSet::default();
        let is_latest = |(_, bytes): &Part| later.insert(first_line(bytes).to_vec());
        self.waiting =
            std::mem::take(&mut self.waiting).into_iter().rev().filter(is_latest).collect();
        self.waiting.reverse();
        self.waiting_bytes = self.waiting.iter().map(|(_, bytes)| bytes.len()).sum();
        if self.waiting_bytes as u64 <= BATCH / 2 {
            return;
        }
        if self.cut_bytes < MOST_CUT && self.store.all().count() < MOST_FACTS {
            self.cut_waiting();
        } else {
            self.search_waiting();
        }
    }

    fn cut_waiting(&mut self) {
        self.cut_bytes += std::mem::take(&mut self.waiting_bytes);
        let parts = std::mem::take(&mut self.waiting);
        let texts: Vec<_> =
            parts.iter().map(|(line, bytes)| (*line, text::decode(bytes))).collect();
        let lines = texts.iter().flat_map(|(first, text)| {
            let moved = move |line: Line<'_>| line.number.saturating_add(first - 1);
            text::lines(text).into_iter().map(move |line| Line { number: moved(line), ..line })
        });
        let mut found = Store::default();
        paste::read_lines(lines.collect(), self.origin, self.context.scanner, &mut found);
        let before = self.store.all().filter_map(|fact| fact.scope.order).max().unwrap_or(0);
        found.all_mut().filter_map(|fact| fact.scope.order.as_mut()).for_each(|own| *own += before);
        self.store.absorb(found);
    }

    /// As one log, with blank lines for the commands and for what lies between the parts.
    fn search_waiting(&mut self) {
        let (parts, mut text) = (std::mem::take(&mut self.waiting), Vec::new());
        let Some(&(first, _)) = parts.first() else { return };
        let mut next = first;
        for (line, bytes) in &parts {
            let output = &bytes[first_line(bytes).len()..];
            text.resize(text.len() + (line + 1).saturating_sub(next) as usize, b'\n');
            text.extend(output);
            next = next.max(line + 1) + memchr_iter(b'\n', output).count() as u32;
        }
        if !std::mem::replace(&mut self.is_full, true) {
            self.note_searched(
                first,
                "all but the end of the session",
                "give the part that matters",
                true,
            );
        }
        self.waiting_bytes = 0;
        let scope = self.origin.scope.clone();
        self.search(first, &mut Cursor::new(text), scope).expect("reading from memory cannot fail");
    }

    fn search(&mut self, line: u32, text: &mut dyn BufRead, scope: Scope) -> io::Result<()> {
        let origin = Origin { scope, completeness: Completeness::Truncated, ..self.origin.clone() };
        self.context.scanner.scan_log_from(line, text, &origin, &mut self.store)
    }

    fn note_searched(&mut self, line: u32, what: &str, advice: &str, hides_evidence: bool) {
        let advice = if hides_evidence { format!("; {advice}") } else { String::new() };
        let message =
            format!("From line {line} on, {what} is only searched for known messages{advice}");
        self.store.problems.push(Problem {
            path: self.origin.path.clone(),
            message,
            hides_evidence,
        });
    }
}
