//! Reads the files of one folder or archive, in parallel.
//!
//! A folder's names are all known before any file is opened. An archive's come one by one, and
//! `r/etc/hosts` may pass before `r/sos_commands/` shows what `r/` is. So a member that no table
//! knows yet is held in memory until one does, or until the end.

use std::cell::LazyCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use arcstr::ArcStr;
use foldhash::HashMap;
use rayon::prelude::*;

use super::assemble::{self, Unit};
use super::context::Context;
use super::file::{self, Members, Source};
use super::job::{Job, Reading, damage};
use super::listing::Listing;
use super::plan::{Plan, Role, Skip};
use crate::facts::Store;
use crate::input::archive::Member;
use crate::input::folder::{Item, Kind};
use crate::input::{Allowance, Stream, names};
use crate::path_pattern::matches;

/// Members that wait for a worker. Past this, the thread that walks the archive parses too.
const MOST_QUEUED: u64 = 12 << 20;
/// Members that wait for their layout to show. Past this, they are recognised by content.
const MOST_HELD: u64 = 48 << 20;
/// Copies of small members, kept in case a link leads to them.
const MOST_SPARE: u64 = 8 << 20;
const LARGEST_SPARE: u64 = 64 << 10;

pub struct Container<'a> {
    context: &'a Context<'a>,
    /// What stands before a file's name in a citation.
    prefix: String,
    node: Option<ArcStr>,
    /// How many archives lie around the files.
    depth: u32,
    allowance: Option<&'a Allowance>,
    jobs: AtomicU64,
    units: Mutex<Vec<Unit>>,
}

/// What the walk through an archive remembers.
struct Walk<'a> {
    listing: Listing<'a>,
    held: Vec<Held>,
    held_bytes: u64,
    spares: HashMap<ArcStr, Vec<u8>>,
    spare_bytes: u64,
    object_bytes: u64,
}

struct Held {
    name: ArcStr,
    bytes: Vec<u8>,
    objects_before: u64,
}

/// Whether a file counts towards `Job::objects_before`.
fn may_hold_objects(name: &str) -> bool {
    [".json", ".yaml", ".yml"].iter().any(|ending| name.ends_with(ending))
}

/// Reads a file, which may be an archive.
pub fn read_file(
    context: &Context,
    job: &Job,
    source: Source,
    shared: Option<&Allowance>,
) -> Reading {
    file::read(context, job, source, shared, |allowance, members| {
        Container::archive(context, job, allowance).read_archive(job, members)
    })
}

impl<'a> Container<'a> {
    pub fn folder(context: &'a Context<'a>, given: &str, node: Option<ArcStr>) -> Self {
        let separator = if given.is_empty() || given.ends_with('/') { "" } else { "/" };
        let prefix = format!("{given}{separator}");
        Self {
            context,
            prefix,
            node,
            depth: 0,
            allowance: None,
            jobs: 0.into(),
            units: Mutex::default(),
        }
    }

    fn archive(context: &'a Context<'a>, job: &Job, allowance: &'a Allowance) -> Self {
        Self {
            context,
            prefix: format!("{}!", job.path),
            node: job.node(),
            depth: job.depth + 1,
            allowance: Some(allowance),
            jobs: 0.into(),
            units: Mutex::default(),
        }
    }

    pub fn read_memory(self, files: &[(String, Vec<u8>)]) -> Store {
        let files: Vec<_> =
            files.iter().map(|(name, bytes)| (name.as_str().into(), bytes)).collect();
        let listing = Listing::new(self.context, self.node.clone());
        let open = |_: &str, bytes: &&Vec<u8>| Ok(Source::Stream(bytes.to_vec().into()));
        self.read_listed(listing, &files, |_, bytes| bytes.len() as u64, open)
    }

    pub fn read_folder(self, root: &Path, items: Vec<Item>) -> Store {
        let mut listing = Listing::new(self.context, self.node.clone());
        let mut files = Vec::new();
        for Item { name, kind } in items {
            match kind {
                Kind::File(path) => files.push((name, path)),
                Kind::Link(target) => drop(listing.links.insert(name.to_string(), target)),
                Kind::Special => self.skip(&name, Skip::Special),
                Kind::Unreadable(error) => self.refuse(&name, &error),
            }
        }
        let path =
            |name: &str, own: &Option<PathBuf>| own.clone().unwrap_or_else(|| root.join(name));
        let size = |name: &str, own: &_| fs::metadata(path(name, own)).map_or(0, |own| own.len());
        self.read_listed(listing, &files, size, |name, own| {
            File::open(path(name, own)).map(Source::Disk)
        })
    }

    fn read_listed<T: Sync>(
        self,
        mut listing: Listing,
        files: &[(ArcStr, T)],
        size: impl Fn(&str, &T) -> u64 + Sync,
        open: impl Fn(&str, &T) -> io::Result<Source<'static>> + Sync,
    ) -> Store {
        for (name, _) in files {
            listing.add_file(name);
        }
        listing.close();
        let read = |name: &ArcStr, plan: Plan, place: &T, objects_before| {
            if let Some(reason) = plan.skip() {
                return self.skip(name, reason);
            }
            match open(name, place) {
                Ok(source) => self.read(Job { objects_before, ..self.job(name, plan) }, source),
                Err(error) => self.refuse(name, &error),
            }
        };
        let sizes = (files.par_iter())
            .map(|(name, at)| if may_hold_objects(name) { size(name, at) } else { 0 });
        let mut before: Vec<u64> = sizes.collect();
        before.iter_mut().fold(0, |sum, size| sum + mem::replace(size, sum));
        (files.par_iter().zip(before))
            .for_each(|((name, place), before)| read(name, listing.plan(name), place, before));
        let places =
            LazyCell::new(|| files.iter().map(|file| (&*file.0, file)).collect::<HashMap<_, _>>());
        self.read_links(&listing, |target, plan| {
            places.get(target).map(|(name, place)| read(name, plan, place, 0)).is_some()
        });
        self.finish(&listing)
    }

    fn read_archive(self, job: &Job, walk: Members) -> Reading {
        let mut state = Walk {
            listing: Listing::new(self.context, self.node.clone()),
            held: Vec::new(),
            held_bytes: 0,
            spares: HashMap::default(),
            spare_bytes: 0,
            object_bytes: 0,
        };
        let outcome = rayon::in_place_scope(|scope| {
            let outcome = walk(&mut |stored, member| {
                self.visit(scope, &mut state, names::normalised(stored), member);
            });
            state.listing.close();
            for held in mem::take(&mut state.held) {
                self.release(scope, &mut state, held);
            }
            outcome
        });
        self.read_links(&state.listing, |target, plan| {
            let spare = state.spares.get(target).map(|bytes| Source::Stream(bytes.clone().into()));
            spare.map(|source| self.read(self.job(&target.into(), plan), source)).is_some()
        });
        let mut reading = Reading { store: self.finish(&state.listing), ..Reading::default() };
        if let Err(error) = outcome {
            let count = match state.listing.files.len() {
                1 => "1 file was".to_owned(),
                files => format!("{files} files were"),
            };
            reading.complain(job, format!("{}; {count} read", damage("archive", &error)));
        }
        reading
    }

    fn visit<'s>(
        &'s self,
        scope: &rayon::Scope<'s>,
        state: &mut Walk,
        name: String,
        member: Member,
    ) {
        let (name, size, content): (ArcStr, _, _) = match member {
            Member::File { size, content } => (name.into(), size, content),
            Member::SymbolicLink(target) => return drop(state.listing.links.insert(name, target)),
            Member::HardLink(target) => {
                let to_top = "../".repeat(name.matches('/').count());
                return drop(state.listing.links.insert(name, format!("{to_top}{target}")));
            }
            Member::Special => return self.skip(&name.into(), Skip::Special),
            Member::Refused(error) => return self.refuse(&name.into(), &error),
        };
        if state.listing.add_file(&name) {
            let is_known = |held: &mut Held| state.listing.known_plan(&held.name).is_some();
            for held in state.held.extract_if(.., is_known).collect::<Vec<_>>() {
                self.release(scope, state, held);
            }
        }
        let objects_before = state.object_bytes;
        if may_hold_objects(&name) {
            state.object_bytes = objects_before.saturating_add(size);
        }
        let known = state.listing.known_plan(&name);
        let hold = known.is_none() && state.held_bytes.saturating_add(size) <= MOST_HELD;
        let plan = known.unwrap_or_else(|| state.listing.plan(&name));
        let fits = match plan.skip() {
            _ if hold || state.wants_spare(&name, size) => true,
            Some(reason) => return self.skip(&name, reason),
            None => size <= MOST_QUEUED / 2,
        };
        let job = Job { objects_before, ..self.job(&name, plan) };
        if !fits {
            return self.read(job, Source::Stream(Stream::new(content)));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        match content.read_to_end(&mut bytes) {
            Err(error) => {
                let stream = Stream::new(bytes.as_slice().chain(Failing(Some(error))));
                self.read(job, Source::Stream(stream));
            }
            Ok(_) if hold => {
                state.held_bytes += bytes.len() as u64;
                state.held.push(Held { name, bytes, objects_before });
            }
            Ok(_) => self.dispatch(scope, state, job, bytes),
        }
    }

    fn release<'s>(&'s self, scope: &rayon::Scope<'s>, state: &mut Walk, held: Held) {
        let Held { name, bytes, objects_before } = held;
        state.held_bytes -= bytes.len() as u64;
        let job = Job { objects_before, ..self.job(&name, state.listing.plan(&name)) };
        self.dispatch(scope, state, job, bytes);
    }

    /// Hands a member to a worker, or reads it here if they are behind. Nothing ever waits, so no
    /// size of pool can deadlock.
    fn dispatch<'s>(
        &'s self,
        scope: &rayon::Scope<'s>,
        state: &mut Walk,
        job: Job,
        bytes: Vec<u8>,
    ) {
        let size = bytes.len() as u64;
        if state.wants_spare(&job.name, size) {
            state.spare_bytes += size;
            state.spares.insert(job.name.clone(), bytes.clone());
        }
        if let Some(reason) = job.plan.skip() {
            return self.skip(&job.name, reason);
        }
        let queued = &self.context.queued;
        let enqueue = |total: u64| Some(total + size).filter(|&total| total <= MOST_QUEUED);
        // Archives that draw on one allowance take turns, so that the same one is always refused.
        let takes_turns = self.shared_allowance().is_some() && Stream::is_packed(&bytes);
        if takes_turns || queued.try_update(Relaxed, Relaxed, enqueue).is_err() {
            return self.read(job, Source::Stream(bytes.into()));
        }
        scope.spawn(move |_| {
            self.read(job, Source::Stream(bytes.into()));
            queued.fetch_sub(size, Relaxed);
        });
    }

    /// Each member of an outermost archive gets the limits afresh; what lies deeper shares them.
    fn shared_allowance(&self) -> Option<&Allowance> {
        self.allowance.filter(|_| self.depth > 1)
    }

    /// `read` reads a target under a link's plan, and says whether it still could.
    fn read_links(&self, listing: &Listing, read: impl Fn(&str, Plan) -> bool) {
        for followed in listing.follow_links() {
            let is_loose = followed.plan.role == Role::Loose;
            let resolved = followed.target.is_some_and(|target| {
                !listing.adds_meaning(&followed.plan, &target) || read(&target, followed.plan)
            });
            if !resolved {
                let job = self.job(&followed.link.into(), Plan::new(Role::Skip(Skip::Link)));
                let mut reading = Reading::skipped(Skip::Link);
                if is_loose {
                    reading.complain(
                        &job,
                        "The link loops or leads outside the input; it was not followed",
                    );
                }
                self.keep(job, reading);
            }
        }
    }

    fn job(&self, name: &ArcStr, plan: Plan) -> Job {
        let host = plan.host.as_ref().map(|host| assemble::stand_in(&self.prefix, host));
        let path = format!("{}{name}", self.prefix).into();
        let order = self.jobs.fetch_add(1, Relaxed);
        Job { path, name: name.clone(), plan, host, depth: self.depth, order, objects_before: 0 }
    }

    fn read(&self, job: Job, source: Source) {
        let reading = read_file(self.context, &job, source, self.shared_allowance());
        self.keep(job, reading);
    }

    fn skip(&self, name: &ArcStr, reason: Skip) {
        self.push(Unit::Skipped(name.clone(), reason));
    }

    fn refuse(&self, name: &ArcStr, error: &io::Error) {
        let job = self.job(name, Plan::new(Role::Skip(Skip::Refused)));
        let reading = Reading::refused(&job, error);
        self.keep(job, reading);
    }

    fn keep(&self, job: Job, mut reading: Reading) {
        self.context.economise(&mut reading.store);
        self.push(Unit::Read(Box::new((job.into(), reading))));
    }

    fn push(&self, unit: Unit) {
        self.units.lock().unwrap_or_else(PoisonError::into_inner).push(unit);
    }

    fn finish(self, listing: &Listing) -> Store {
        let units = self.units.into_inner().unwrap_or_else(PoisonError::into_inner);
        assemble::container(&self.prefix, listing, units)
    }
}

impl Walk<'_> {
    fn wants_spare(&self, name: &str, size: u64) -> bool {
        let is_kernel_tree =
            |root: &str| matches("(sys|proc|usr/share|usr/lib/modules)/**", &name[root.len()..]);
        size <= LARGEST_SPARE
            && (self.spare_bytes + size <= MOST_SPARE || name.ends_with("resolv.conf"))
            && !self.listing.bundles.root_of(name).is_some_and(is_kernel_tree)
    }
}

/// Repeats an error after the bytes that came before it.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
