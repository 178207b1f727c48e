//! Whole-process time and peak memory, beside the peers that are installed. Needs GNU time.
//!
//!     cargo bench --bench compare -- [paste|journal|session|pods|mesh|dump|huge]... [--earlier BINARY]
//!     cargo bench --bench compare -- [--sos REPORT.tar.xz] [--must-gather ARCHIVE.tar.xz] [--log FILE]
//!     cargo bench --bench compare -- --questions PATH

#[path = "support/contest.rs"]
mod contest;
#[path = "support/enlarge.rs"]
mod enlarge;
#[path = "support/inputs.rs"]
mod inputs;
#[path = "support/objects.rs"]
mod objects;
#[path = "../src/pattern.rs"]
#[allow(unused, reason = "its tests are the library's, and do not run here")]
mod pattern;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Parser, ValueEnum};
use contest::{Contender, Outcome};
use liblzma::read::XzDecoder;

const GB: u64 = 1_000_000_000;

#[derive(Parser)]
struct Arguments {
    /// The rows to measure; by default all but `huge`, which writes 10 GB
    #[arg(value_enum)]
    rows: Vec<Row>,
    /// A real sos report to measure, packed and unpacked
    #[arg(long)]
    sos: Option<PathBuf>,
    /// A real must-gather to measure as it is, and enlarged to 2 GB
    #[arg(long)]
    must_gather: Option<PathBuf>,
    /// A real log to measure beside ripgrep
    #[arg(long)]
    log: Option<PathBuf>,
    /// An input on which to measure the commands that follow up, each beside `analyze`
    #[arg(long)]
    questions: Vec<PathBuf>,
    /// Where generated inputs are kept for the next run
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/compare"))]
    inputs: PathBuf,
    /// Measure this binary instead of the one just built
    #[arg(long, default_value = env!("CARGO_BIN_EXE_netopsy"))]
    netopsy: PathBuf,
    /// Another build of netopsy, to measure in the same turns
    #[arg(long)]
    earlier: Option<PathBuf>,
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    Paste,
    Journal,
    Session,
    Pods,
    Mesh,
    Dump,
    Huge,
}

fn main() -> Outcome {
    let arguments = Arguments::parse();
    fs::create_dir_all(&arguments.inputs)?;
    println!("{}", contest::HEADER);
    if let Some(report) = &arguments.sos {
        arguments.sos(report)?;
    }
    if let Some(archive) = &arguments.must_gather {
        arguments.must_gather(archive)?;
    }
    if let Some(log) = &arguments.log {
        arguments
            .compare(arguments.analyze("The given log", [log]), Some(arguments.ripgrep(log)?))?;
    }
    arguments.questions.iter().try_for_each(|path| arguments.questions(path))?;
    let is_unasked = arguments.rows.is_empty()
        && arguments.questions.is_empty()
        && arguments.sos.is_none()
        && arguments.must_gather.is_none()
        && arguments.log.is_none();
    let usual = [Row::Paste, Row::Journal, Row::Session, Row::Pods, Row::Mesh, Row::Dump];
    for row in if is_unasked { usual.as_slice() } else { &arguments.rows } {
        match row {
            Row::Paste => arguments.compare(
                arguments.analyze("A pasted report", ["fixtures/examples/two-subnets.txt"]),
                None,
            )?,
            Row::Journal => arguments.journals()?,
            Row::Session => arguments.sessions()?,
            Row::Pods => arguments.pods()?,
            Row::Mesh => arguments.mesh()?,
            Row::Dump => arguments.dumps()?,
            Row::Huge => {
                let log = arguments.file("huge.log", |out| inputs::journal(out, 10 * GB, false))?;
                arguments.compare(
                    arguments.analyze("A quiet 10 GB journal", [&log]),
                    Some(arguments.ripgrep(&log)?),
                )?;
            }
        }
    }
    Ok(())
}

impl Arguments {
    fn compare(&self, own: Contender, peer: Option<Contender>) -> Outcome {
        let earlier = self.earlier.as_ref().map(|binary| own.by("the earlier build", binary));
        contest::compare(own, peer.into_iter().chain(earlier))
    }

    fn analyze(&self, name: &str, paths: impl IntoIterator<Item: AsRef<OsStr>>) -> Contender {
        Contender::new(name, &self.netopsy, &["analyze", "--format", "json"], paths)
    }

    fn ripgrep(&self, log: &Path) -> Outcome<Contender> {
        let literals = self.inputs.join("literals");
        fs::write(
            &literals,
            signal_literals()?.into_iter().map(|literal| literal + "\n").collect::<String>(),
        )?;
        Ok(Contender::new("`rg -c -F -f`", "rg", &["-c", "-F", "-f"], [&literals, log]))
    }

    /// A generated file, which is written unless an earlier run left it whole.
    fn file(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Outcome<PathBuf> {
        let (path, partial) = (self.inputs.join(name), self.inputs.join("partial"));
        if !path.exists() {
            let mut out = BufWriter::new(File::create(&partial)?);
            write(&mut out)?;
            out.into_inner()?.sync_all()?;
            fs::rename(partial, &path)?;
        }
        Ok(path)
    }

    /// Like `file`, for files that `write` hands over by name and content.
    fn folder(
        &self,
        name: &str,
        write: impl FnOnce(&dyn Fn(&str, &[u8]) -> io::Result<()>) -> io::Result<()>,
    ) -> Outcome<PathBuf> {
        let path = self.inputs.join(name);
        if !path.exists() {
            let partial = tempfile::tempdir_in(&self.inputs)?;
            write(&|name, content| {
                let file = partial.path().join(name);
                file.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(file, content)
            })?;
            fs::rename(partial.keep(), &path)?;
        }
        Ok(path)
    }

    fn beside_xz(&self, name: &str, archive: &Path) -> Outcome {
        let xz = Contender::new("`xz -t -T1`", "xz", &["-t", "-T1"], [archive]);
        self.compare(self.analyze(name, [archive]), Some(xz))
    }

    fn must_gather(&self, archive: &Path) -> Outcome {
        self.beside_xz("A must-gather as .tar.xz", archive)?;
        let enlarged = |megabytes: u64| {
            self.folder(&format!("must-gather-{megabytes}"), |write| {
                enlarge::must_gather(
                    XzDecoder::new(File::open(archive)?),
                    megabytes * 1_000_000,
                    write,
                )
            })
        };
        contest::compare(
            self.analyze("A must-gather of 2 GB", [enlarged(2000)?]),
            Some(self.analyze("200 MB", [enlarged(200)?])),
        )
    }

    fn dumps(&self) -> Outcome {
        let folder =
            |nodes| self.folder(&format!("dump-{nodes}"), |write| objects::dump(nodes, write));
        let printed = |nodes| {
            self.file(&format!("dump-{nodes}.txt"), |out| {
                objects::dump(nodes, |_, text| out.write_all(text))
            })
        };
        for (form, whole, tenth) in
            [("a folder", folder(5000)?, folder(500)?), ("printed", printed(5000)?, printed(500)?)]
        {
            let name = format!("A dump of 5,000 nodes and 150,000 pods, {form}");
            contest::compare(self.analyze(&name, [whole]), Some(self.analyze("a tenth", [tenth])))?;
        }
        Ok(())
    }

    fn sos(&self, report: &Path) -> Outcome {
        self.beside_xz("A sos report as .tar.xz", report)?;

        let folder = tempfile::tempdir_in(&self.inputs)?;
        tar::Archive::new(XzDecoder::new(File::open(report)?)).unpack(folder.path())?;
        let unpacked = fs::read_dir(folder.path())?.next().ok_or("the report is empty")??.path();
        let hotsos = Contender::new("hotsos", "hotsos", &["--quiet"], [&unpacked]);
        self.compare(self.analyze("The same as a folder", [&unpacked]), Some(hotsos))
    }

    fn questions(&self, path: &Path) -> Outcome {
        let answer = |flags: &[&str]| -> Outcome<serde_json::Value> {
            let mut command = Command::new(&self.netopsy);
            let output = command.args(flags).args(["--format", "json"]).arg(path).output()?;
            Ok(serde_json::from_slice(&output.stdout)?)
        };
        let nodes: Vec<String> = serde_json::from_value(answer(&["inspect"])?["nodes"].take())?;
        let (first, last) = nodes.first().zip(nodes.last()).ok_or("the input names no node")?;
        let pair = format!("{first},{last}");
        let latest = answer(&["logs", "--tail", "1"])?["lines"][0].take();
        let citation = latest["path"].as_str().map(|file| format!("{file}:{}", latest["line"]));
        let questions = [
            ["timeline"].as_slice(),
            &["show", "pods"],
            &["show", first],
            &["show", citation.as_deref().unwrap_or("events")],
            &["diff", "--nodes", &pair],
            &["logs", "--grep", "refused"],
            &["logs", "--since", "5m"],
            &["logs", "--about", "kubelet"],
            &["logs"],
        ];
        questions.into_iter().try_for_each(|flags| {
            let own =
                Contender::new(&format!("`{}`", flags.join(" ")), &self.netopsy, flags, [path]);
            contest::compare(own, Some(self.analyze("`analyze`", [path])))
        })
    }

    fn journals(&self) -> Outcome {
        let quiet = self.file("quiet.log", |out| inputs::journal(out, GB, false))?;
        self.compare(self.analyze("A quiet 1 GB journal", [&quiet]), Some(self.ripgrep(&quiet)?))?;
        let noisy = self.file("noisy.log", |out| inputs::journal(out, GB, true))?;
        self.compare(
            self.analyze("A noisy 1 GB journal", [noisy]),
            Some(self.analyze("the quiet one", [quiet])),
        )
    }

    fn sessions(&self) -> Outcome {
        let session = self.file("session.txt", |out| inputs::session(out, GB))?;
        self.compare(self.analyze("A 1 GB terminal session", [session]), None)?;
        let journal = self.file("journal.json", |out| inputs::json_journal(out, GB))?;
        self.compare(self.analyze("A 1 GB journal in JSON", [journal]), None)
    }

    fn pods(&self) -> Outcome {
        for form in ["json", "yaml"] {
            let list = |megabytes: u64| {
                self.file(&format!("pods-{megabytes}.{form}"), |out| {
                    objects::pod_list(out, megabytes * 1_000_000, form == "yaml")
                })
            };
            let name = format!("A 100 MB pod list, {}", form.to_uppercase());
            self.compare(
                self.analyze(&name, [list(100)?]),
                Some(self.analyze("10 MB", [list(10)?])),
            )?;
        }
        Ok(())
    }

    fn mesh(&self) -> Outcome {
        let mesh = self.folder("mesh", |write| {
            (0..500).try_for_each(|node| {
                for (name, text) in inputs::mesh_node(node, 500, 5_000) {
                    write(&format!("sosreport-w{node}/sos_commands/{name}"), text.as_bytes())?;
                }
                write(&format!("sosreport-w{node}/version.txt"), b"sos report: 4.8.0\n")
            })
        })?;
        let reports: Vec<PathBuf> =
            (0..500).map(|node| mesh.join(format!("sosreport-w{node}"))).collect();
        self.compare(
            self.analyze("500 nodes with 5,000 Services", &reports),
            Some(self.analyze("50 of those nodes", &reports[..50])),
        )
    }
}

/// The fixed texts that the scanner seeks for the built-in signals.
fn signal_literals() -> Outcome<BTreeSet<String>> {
    let mut literals = BTreeSet::new();
    for area in fs::read_dir("rules")? {
        for path in fs::read_dir(area?.path()).into_iter().flatten() {
            let path = path?.path();
            if path.extension().is_none_or(|ending| ending != "yaml") {
                continue;
            }
            let file: serde_json::Value = serde_yaml::from_reader(File::open(path)?)?;
            let list = |key| file[key].as_array().into_iter().flatten();
            let signals = list("signals").chain(list("rules").map(|rule| &rule["message"]));
            let patterns = signals.filter_map(|signal| signal["patterns"].as_array());
            for text in patterns.flatten().filter_map(|text| text.as_str()) {
                literals.extend(pattern::prepare(text)?.literals);
            }
        }
    }
    Ok(literals)
}
