//! Runs commands in turns, and prints what they cost as rows of a table.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub const HEADER: &str = "| Work | Time | Peak memory | Compared with | Its time | Ratio | Of memory |\n|---|---|---|---|---|---|---|";
/// A comparison is repeated until it has had this long, within these counts.
const PATIENCE: Duration = Duration::from_secs(20);
const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 21;

/// A command, and what its runs have cost.
pub struct Contender {
    name: String,
    command: Vec<OsString>,
    times: Vec<Duration>,
    mebibytes: f64,
}

/// Prints median times and the largest peak, in a row for each peer. All take turns, so that all
/// feel any change in the machine's speed.
pub fn compare(mut own: Contender, peers: impl IntoIterator<Item = Contender>) -> Outcome {
    let (began, mut peers) = (Instant::now(), Vec::from_iter(peers));
    while own.times.len() < FEWEST_RUNS
        || (began.elapsed() < PATIENCE && own.times.len() < MOST_RUNS)
    {
        if !own.run()? {
            return Err("netopsy is not built".into());
        }
        for mut peer in std::mem::take(&mut peers) {
            match peer.run()? {
                true => peers.push(peer),
                false => eprintln!("{} is not installed", peer.command[0].display()),
            }
        }
    }
    let seconds = own.seconds();
    let row = format!("| {} | {seconds:.3} s | {:.0} MiB", own.name, own.mebibytes);
    if peers.is_empty() {
        println!("{row} | | | | |");
    }
    for peer in peers {
        let (time, memory) = (seconds / peer.seconds(), own.mebibytes / peer.mebibytes);
        println!("{row} | {} | {:.3} s | {time:.3} | {memory:.2} |", peer.name, peer.seconds());
    }
    Ok(())
}

impl Contender {
    pub fn new(
        name: &str,
        program: impl AsRef<OsStr>,
        flags: &[&str],
        paths: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        let mut command = vec![program.as_ref().to_owned()];
        command.extend(flags.iter().map(OsString::from));
        command.extend(paths.into_iter().map(|path| path.as_ref().to_owned()));
        Self { name: name.to_owned(), command, times: Vec::new(), mebibytes: 0.0 }
    }

    /// The same arguments for another program.
    pub fn by(&self, name: &str, program: impl AsRef<OsStr>) -> Self {
        Self::new(name, program, &[], &self.command[1..])
    }

    /// Says whether the program is installed.
    fn run(&mut self) -> Outcome<bool> {
        let peak_file = tempfile::NamedTempFile::new()?;
        let mut command = Command::new("/usr/bin/time");
        command.args(["-q", "-f", "%M", "-o"]).arg(peak_file.path()).args(&self.command);
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let start = Instant::now();
        let mut child = command.spawn().map_err(|cause| format!("GNU time: {cause}"))?;
        io::copy(&mut child.stdout.take().ok_or("no output")?, &mut io::sink())?;
        let status = child.wait()?;
        self.times.push(start.elapsed());
        match status.code() {
            Some(0 | 1 | 3) => {}
            Some(127) => return Ok(false),
            _ => return Err(format!("{command:?} ended with {status}").into()),
        }
        let kibibytes: f64 = fs::read_to_string(peak_file.path())?.trim().parse()?;
        self.mebibytes = self.mebibytes.max(kibibytes / 1024.0);
        Ok(true)
    }

    fn seconds(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort();
        times[times.len() / 2].as_secs_f64()
    }
}
