//! Progress on a terminal's standard error, for runs that take long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::input::{Input, Progress};
use crate::report::redact;

/// A shorter run shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub fn shown_while<T>(inputs: &[Input], progress: &Progress, work: impl FnOnce() -> T) -> T {
    let is_typed =
        inputs.iter().any(|own| matches!(own, Input::Stdin)) && io::stdin().is_terminal();
    if is_typed || !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel();
        scope.spawn(move || watch(total_size(inputs), progress, &finished));
        work()
    })
}

/// Known only if every input is a file.
fn total_size(inputs: &[Input]) -> Option<u64> {
    let size = |input: &Input| match input {
        Input::Path(path) => path.metadata().ok().filter(|own| own.is_file()).map(|own| own.len()),
        _ => None,
    };
    inputs.iter().map(size).sum()
}

fn watch(total: Option<u64>, progress: &Progress, finished: &Receiver<()>) {
    let goes_on = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !goes_on(PATIENCE) {
        return;
    }
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{spinner} {bar:20} {bytes}/{total_bytes} {wide_msg}")
        }
        None => (ProgressBar::no_length(), "{spinner} {bytes} {wide_msg}"),
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    while goes_on(TICK) {
        let path = progress.current();
        bar.set_message(redact::line(path.rsplit('/').next().unwrap_or_default()));
        bar.set_position(progress.bytes());
    }
    bar.finish_and_clear();
}
