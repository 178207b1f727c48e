//! Reads one file as its plan says.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};

use super::context::Context;
use super::job::{Job, Reading, damage, too_large};
use super::long_list::Layout;
use super::plan::{Role, Skip};
use super::{journal, long_list, loose, mail, output, scopes, split, unread};
use crate::facts::kinds::paste::Authored;
use crate::facts::{Completeness, Store};
use crate::input::{Allowance, Content, Stream, archive, text};
use crate::parse::{self};

pub enum Source<'a> {
    Disk(File),
    Stream(Stream<'a>),
}

/// Visits the members of an archive.
pub type Members<'a> = Box<dyn FnOnce(archive::Visit) -> io::Result<()> + 'a>;

/// `shared` is what is left of the limits, where the file has to share them with its neighbours.
/// If the file turns out to be an archive, `read_archive` takes over.
pub fn read(
    context: &Context,
    job: &Job,
    source: Source,
    shared: Option<&Allowance>,
    read_archive: impl FnOnce(&Allowance, Members) -> Reading,
) -> Reading {
    if let Some(reason) = job.plan.skip() {
        return Reading::skipped(reason);
    }
    let limits = context.limits;
    limits.progress.start(&job.path);
    let own = Allowance::new(limits);
    let allowance = shared.unwrap_or(&own);
    let file;
    let stream = match source {
        Source::Stream(stream) => stream,
        Source::Disk(opened) => {
            file = opened;
            let stream = Stream::new(limits.progress.watch(&file))
                .of_size(|| file.metadata().map_or(0, |own| own.len()));
            if stream.is_indexed()
                && limits.nesting > 0
                && file.metadata().is_ok_and(|m| m.is_file())
            {
                let reader = BufReader::new(&file);
                return read_archive(
                    allowance,
                    Box::new(|visit| archive::walk_indexed(reader, allowance, visit)),
                );
            }
            // The files of a folder, and several inputs, keep the threads busy as it is.
            if stream.is_slow() && rayon::current_thread_index().is_none() {
                let whole =
                    Cursor::new(stream.into_buffered().0).chain(limits.progress.watch(&file));
                return std::thread::scope(|scope| {
                    match Stream::decompressed_ahead(scope, whole) {
                        Ok(stream) => read_stream(context, job, stream, allowance, read_archive),
                        Err(cause) => Reading::refused(job, &cause),
                    }
                });
            }
            stream
        }
    };
    read_stream(context, job, stream, allowance, read_archive)
}

fn read_stream<'a>(
    context: &Context,
    job: &Job,
    stream: Stream<'a>,
    allowance: &'a Allowance,
    read_archive: impl FnOnce(&Allowance, Members) -> Reading,
) -> Reading {
    let limits = context.limits;
    match stream.unpack(job.depth, limits, allowance) {
        Err(refusal) => Reading::refused(job, &refusal),
        Ok(Content::Plain(mut stream))
            if mail::opens(stream.head()) && job.depth < limits.nesting =>
        {
            if !stream.ends_within(limits.buffered_size) {
                return Reading::refused(job, &too_large(limits.buffered_size));
            }
            let (bytes, failure) = stream.into_buffered();
            let message = match mail::parse(&bytes) {
                Ok(message) => message,
                Err(cause) => return Reading::refused(job, &cause),
            };
            let attachments: Members = Box::new(|visit| {
                mail::visit_attachments(&message, allowance, visit).and(failure.map_or(Ok(()), Err))
            });
            let mut reading = read_archive(allowance, attachments);
            parse::document::with_depth_limit(limits.document_depth, || {
                mail::read_text(context, &message, &job.origin(), &mut reading.store);
            });
            reading
        }
        Ok(Content::Plain(stream)) => {
            parse::document::with_depth_limit(limits.document_depth, || {
                read_plain(context, job, text::decoded(stream))
            })
        }
        Ok(Content::Tar(stream)) => {
            read_archive(allowance, Box::new(|visit| archive::walk_tar(stream, allowance, visit)))
        }
        Ok(Content::Indexed(mut stream)) => {
            if !stream.ends_within(limits.buffered_size) {
                return Reading::refused(job, &too_large(context.limits.buffered_size));
            }
            let reader = Cursor::new(stream.into_buffered().0);
            read_archive(
                allowance,
                Box::new(|visit| archive::walk_indexed(reader, allowance, visit)),
            )
        }
    }
}

fn read_plain(context: &Context, job: &Job, mut stream: Stream) -> Reading {
    if text::is_journal(stream.head()) {
        return Reading::skipped(Skip::Journal);
    }
    if let Some(cause) = unread::foreign_archive(stream.head()) {
        return Reading::refused(job, &cause);
    }
    let may_be_log = matches!(job.plan.role, Role::Log | Role::Loose | Role::Look);
    if may_be_log && journal::is_among(stream.head()) {
        stream = Stream::new(journal::AsText::new(stream, context.limits.line_length));
    }
    let is_empty = stream.head().trim_ascii().is_empty();
    // Rotation by truncation leaves a run of zeros at the start of a log.
    let is_sparse_log = job.plan.role == Role::Log && stream.head().starts_with(&[0; 16]);
    if text::is_binary(stream.head()) && !is_sparse_log {
        if text::is_unmarked_utf16(stream.head()) {
            return Reading::refused(job, &text::UNMARKED_UTF16);
        }
        // What is left of an archive cut within its first header looks like this too.
        return match stream.into_buffered().1 {
            Some(error) => Reading::refused(job, &damage("file", &error).to_lowercase()),
            None => Reading::skipped(Skip::Binary),
        };
    }
    let mut reading = Reading::default();
    let mut origin = job.origin();
    let outcome = match &job.plan.role {
        Role::Skip(reason) => return Reading::skipped(*reason),
        Role::Loose => loose::read(context, job, stream, &mut reading),
        Role::Look => loose::look(context, job, stream, &mut reading),
        Role::Split(splitter) => {
            split::read(context, splitter, job.plan.readers, stream, &origin, &mut reading)
        }
        Role::Log => {
            if !job.plan.anywhere && job.plan.scope.pod.is_none() {
                reading.clues.note_log(stream.head());
            }
            context.scanner.scan_log(&mut stream, &origin, &mut reading.store)
        }
        Role::Output(command)
            if context.scanner.lists_objects(command)
                && let Some(layout) = Layout::of(&mut stream, context) =>
        {
            long_list::read(context, command, &layout, stream, &origin, &mut reading)
        }
        Role::Output(_) | Role::Note(_) if !stream.ends_within(context.limits.buffered_size) => {
            return Reading::refused(job, &too_large(context.limits.buffered_size));
        }
        Role::Note(note) => {
            let (bytes, failure) = stream.into_buffered();
            reading.clues.note_run(*note, &String::from_utf8_lossy(&bytes), &job.path);
            failure.map_or(Ok(()), Err)
        }
        Role::Output(command) => {
            let (bytes, failure) = stream.into_buffered();
            let text = super::text::decode(&bytes);
            let mut lines = super::text::lines(&text);
            if job.name.ends_with(".tailed") && !lines.is_empty() {
                lines.remove(0);
            }
            if failure.is_some() {
                // Half a line could be misread as a whole one.
                lines.pop_if(|_| !text.ends_with('\n'));
                origin.completeness = origin.completeness.min(Completeness::Truncated);
            }
            output::read(context, command, job.plan.readers, &lines, &origin, &mut reading);
            failure.map_or(Ok(()), Err)
        }
    };
    if let Err(error) = outcome {
        scopes::limit(&mut reading.store, Completeness::Truncated);
        reading.complain(job, format!("{}; what came before was read", damage("file", &error)));
    }
    let Store { artifacts, problems, .. } = &reading.store;
    let is_bare = artifacts.is_empty()
        && problems.is_empty()
        && reading.store.all().all(|fact| fact.get::<Authored>().is_some());
    if is_bare && matches!(job.plan.role, Role::Loose | Role::Look) {
        reading.skipped.get_or_insert(if is_empty { Skip::Empty } else { Skip::NotUnderstood });
    }
    reading
}
