//! Files in no known layout: which reader their content needs.

use std::io;

use super::context::Context;
use super::job::{Job, Reading, too_large};
use super::long_list::{self, Layout};
use super::plan::{Readers, Skip, Split, Splitter};
use super::recognise::{self, looks_like_log, opens_list};
use super::{excerpt, output, own_report, paste, session, split, text};
use crate::input::{Stream, names};
use crate::parse::{self, Command};
use crate::path_pattern::matches;

/// A smaller log goes through the paste cutter, which also finds what else was pasted into it.
const LARGE_LOG: u64 = 1 << 20;

pub fn read(
    context: &Context,
    job: &Job,
    mut stream: Stream,
    reading: &mut Reading,
) -> io::Result<()> {
    if own_report::opens(stream.head()) {
        reading.skipped = Some(Skip::OwnReport);
        return Ok(());
    }
    let mut origin = job.origin();
    if let Some(split) = split::recognise(stream.head())
        && (split != Split::ArrowHeadings || stream.ends_within(context.limits.buffered_size))
        && let Some((collector, sections)) = context.layouts().single_file(split)
    {
        reading.clues.collector = Some(collector.name.clone());
        origin.scope.node.take_if(|_| split == Split::ListsAndLogs);
        let splitter = Splitter::Known(split, sections);
        return split::read(context, &splitter, Readers::All, stream, &origin, reading);
    }
    let name = names::PACKED_ENDINGS
        .iter()
        .fold(&*job.name, |name, suffix| name.strip_suffix(suffix).unwrap_or(name));
    origin.command = Some(Command::cat(name));
    let list_command = opens_list(stream.head()).then(|| Command::parse("kubectl get -o yaml"));
    if let Some(command) = &list_command
        && let Some(layout) = Layout::of(&mut stream, context)
    {
        return long_list::read(context, command, &layout, stream, &origin, reading);
    }
    let (scanner, head) = (context.scanner, stream.head());
    let (is_log, has_author) = (looks_like_log(head), paste::has_author(&scanner.products, head));
    let is_one_output = list_command.is_some()
        || (recognise::reader_of(scanner, head).is_some()
            && !has_author
            && !recognise::is_endless(scanner, head));
    let is_bare_log =
        !has_author && (is_log || (!is_one_output && matches("*.log*", names::split(name).1)));
    let largest = context.limits.buffered_size.min(match (is_bare_log && is_log, is_one_output) {
        (true, _) => LARGE_LOG,
        (_, true) => u64::MAX,
        _ => session::BATCH,
    });
    if stream.ends_within(largest) {
        let (bytes, failure) = stream.into_buffered();
        let bytes = if failure.is_some() { text::whole_lines(&bytes) } else { &bytes };
        // Nobody pastes this much, and cutting it up would cost ten times what parsing it does.
        if let Some(command) = list_command.filter(|_| bytes.len() as u64 > LARGE_LOG) {
            let text = text::decode(bytes);
            output::read(context, &command, Readers::All, &text::lines(&text), &origin, reading);
        } else {
            paste::read(bytes, &origin, context.scanner, &mut reading.store);
            excerpt::settle(&mut reading.store);
        }
        return failure.map_or(Ok(()), Err);
    }
    if !is_bare_log && !is_one_output && largest == session::BATCH {
        return session::read(context, stream, &origin, reading);
    }
    if !is_bare_log && !is_log {
        let cause = too_large(context.limits.buffered_size);
        reading.complain(job, format!("Only searched for known messages: {cause}"));
    }
    origin.scope = paste::scope_of_file(&context.scanner.products, &origin);
    let outcome = context.scanner.scan_log(&mut stream, &origin, &mut reading.store);
    excerpt::settle(&mut reading.store);
    outcome
}

/// For a file in a bundle that no table names: reads it only if its content is of a known kind.
pub fn look(
    context: &Context,
    job: &Job,
    mut stream: Stream,
    reading: &mut Reading,
) -> io::Result<()> {
    let (scanner, origin) = (context.scanner, job.origin());
    if looks_like_log(stream.head()) {
        return scanner.scan_log(&mut stream, &origin, &mut reading.store);
    }
    let reader = recognise::reader_of(scanner, stream.head());
    if reader.is_some()
        && stream.ends_within(LARGE_LOG)
        && split::recognise(stream.head()).is_none()
    {
        let (bytes, failure) = stream.into_buffered();
        let text = text::decode(&bytes);
        let mut lines = text::lines(text.trim_end());
        lines.drain(..lines.iter().take_while(|line| line.text.trim().is_empty()).count());
        match scanner.claim(&lines) {
            Some((reader, length)) if length == lines.len() => {
                parse::parse(reader, &lines, &origin, scanner, &mut reading.store);
            }
            _ => paste::read(&bytes, &origin, scanner, &mut reading.store),
        }
        return failure.map_or(Ok(()), Err);
    }
    let opening = stream.head().split(|byte| *byte == b'\n').next().unwrap_or_default();
    let is_known = reader.is_some()
        || split::recognise(stream.head()).is_some()
        || paste::is_prompted(&scanner.products, &text::decode(opening));
    if is_known { read(context, job, stream, reading) } else { Ok(()) }
}
