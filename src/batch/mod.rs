//! Analyzes many incidents, one for each path, in bounded memory.

mod fingerprint;
mod shard;
pub mod summary;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::{fs, io, thread};

use serde::{Deserialize, Serialize};

pub use shard::Shard;

use crate::report::write_atomically;
use crate::{Analyzer, Report};

/// How many finished reports may wait behind a slow input before the workers wait too.
const READ_AHEAD: usize = 256;
const LONGEST_STEM: usize = 100;

/// One line of a batch's output: a report, or why there is none.
#[derive(Serialize)]
struct Entry {
    input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Of the input, the rules and the settings; only in stored reports.
    #[serde(skip_serializing_if = "Option::is_none")]
    fingerprint: Option<String>,
    #[serde(flatten)]
    report: Option<Report>,
}

pub struct Batch<'a> {
    analyzer: &'a Analyzer,
    output_dir: Option<&'a Path>,
    settings: u128,
}

impl<'a> Batch<'a> {
    pub fn new(analyzer: &'a Analyzer, output_dir: Option<&'a Path>) -> Self {
        Self { analyzer, output_dir, settings: fingerprint::of_settings(analyzer) }
    }

    /// Hands each input's line to `emit`, in the order of the inputs. An input that cannot be
    /// analyzed gets a line like any other; only failing to list or to write stops the run.
    pub fn run(
        &self,
        inputs: impl Iterator<Item = io::Result<PathBuf>> + Send,
        mut emit: impl FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let (queue, in_order) = mpsc::sync_channel(READ_AHEAD);
        let work = Mutex::new((inputs, queue));
        // Taking an input and its place in the queue under one lock keeps the two in step.
        let take = || {
            let (inputs, queue) = &mut *work.lock().ok()?;
            let (done, result) = mpsc::sync_channel(1);
            let input = inputs.next();
            queue.send(input.as_ref().map(|_| result)).ok()?;
            Some((input?, done))
        };
        thread::scope(|scope| {
            for _ in 0..rayon::current_num_threads() {
                scope.spawn(|| {
                    while let Some((input, done)) = take() {
                        let _ = done.send(input.and_then(|path| self.line(&path)));
                    }
                });
            }
            // Returning drops the queue's end, which is what stops the workers after an error.
            in_order
                .into_iter()
                .map_while(|next| next?.recv().ok())
                .try_for_each(|line| emit(&line?))
        })
    }

    fn line(&self, input: &Path) -> io::Result<String> {
        let Some(folder) = self.output_dir else {
            return self.analyze(input, None);
        };
        let stored = folder.join(report_name(input));
        let fingerprint = fingerprint::of_input(input, self.settings).ok();
        if let Ok(line) = fs::read_to_string(&stored)
            && fingerprint.is_some()
            && fingerprint_in(&line) == fingerprint
        {
            return Ok(line);
        }
        let line = self.analyze(input, fingerprint)?;
        write_atomically(&stored, &line).map_err(|cause| {
            io::Error::other(format!("cannot write {}: {cause}", stored.display()))
        })?;
        Ok(line)
    }

    fn analyze(&self, input: &Path, fingerprint: Option<String>) -> io::Result<String> {
        let outcome = match catch_unwind(AssertUnwindSafe(|| self.analyzer.analyze_paths(&[input])))
        {
            Ok(outcome) => outcome.map_err(|error| error.to_string()),
            Err(_) => Err("netopsy failed on this input; please report it as a bug".to_owned()),
        };
        let input = input.display().to_string();
        let entry = match outcome {
            Ok(report) => Entry { input, error: None, fingerprint, report: Some(report) },
            // Without a fingerprint, the next run tries it again.
            Err(error) => Entry { input, error: Some(error), fingerprint: None, report: None },
        };
        Ok(serde_json::to_string(&entry)? + "\n")
    }
}

fn fingerprint_in(line: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Stored {
        fingerprint: String,
    }
    serde_json::from_str::<Stored>(line).ok().map(|stored| stored.fingerprint)
}

/// The input's own name for people, and a hash of its whole path to keep namesakes apart.
fn report_name(input: &Path) -> String {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let plain = name
        .trim_start_matches('.')
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() || ".-".contains(c) { c } else { '_' });
    format!(
        "{}-{:016x}.json",
        plain.take(LONGEST_STEM).collect::<String>(),
        fingerprint::of_path(input)
    )
}
