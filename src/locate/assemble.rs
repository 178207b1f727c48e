//! Puts together what the files of one folder or archive gave, in the order of their names.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use arcstr::ArcStr;

use super::clues::{self, Witness};
use super::collectors::{Bundles, Collector, own_name, unit_named};
use super::job::{Done, Job, Reading};
use super::listing::Listing;
use super::plan::{Plan, Role, Skip};
use super::scopes::{self, Pods};
use crate::facts::kinds::input::{Bundle, Skipped};
use crate::facts::kinds::{host::Clock, kubernetes::Node, network::Link};
use crate::facts::{Completeness, Fact, FileRecord, Problem, Scope, Span, Store};
use crate::input::names;
use crate::path_pattern::Captures;

const MOST_NAMES: usize = 20;
/// `sos clean` starts every MAC address with "SOS".
const OBFUSCATED_MAC: &str = "53:4f:53:";

pub enum Unit {
    Skipped(ArcStr, Skip),
    Read(Box<Read>),
}

type Read = (Done, Reading);

/// What stands for the name of the host in a folder until that name is known. No host has it.
pub fn stand_in(prefix: &str, folder: &str) -> ArcStr {
    format!("<{prefix}{folder}>").into()
}

/// Finishes a file named on the command line.
pub fn lone(job: &Job, mut reading: Reading) -> Store {
    add_own_bundle(&job.path, &mut reading);
    if reading.skipped == Some(Skip::Binary) {
        reading.complain(job, "Not read: it is neither text nor a tar, zip or 7z archive");
    }
    let skipped = reading.skipped.map(|reason| (job.name.clone(), reason));
    let prefix = job.path.strip_suffix(&*job.name).unwrap_or_default();
    if skipped.is_none() {
        reading.store.files.push(FileRecord::read(job.path.clone()));
    }
    record_skipped(
        prefix,
        &job.path,
        &Bundles::default(),
        skipped.into_iter().collect(),
        &mut reading.store,
    );
    reading.store
}

pub fn container(prefix: &str, listing: &Listing, units: Vec<Unit>) -> Store {
    let (mut files, mut skipped) = (Vec::new(), Vec::new());
    for unit in units {
        match unit {
            Unit::Skipped(name, reason) => skipped.push((name, reason)),
            Unit::Read(read) => match (revised_skip(listing, &read.0), read.1.skipped) {
                (Some(reason), _) => skipped.push((read.0.name, reason)),
                (None, reason) => {
                    skipped.extend(reason.map(|reason| (read.0.name.clone(), reason)));
                    files.push(read);
                }
            },
        }
    }
    files.sort_by(|left, right| (&left.0.name, left.0.order).cmp(&(&right.0.name, right.0.order)));
    // They stay in their boxes, as one list of them would be a large copy.
    let mut views: Vec<&mut Read> = files.iter_mut().map(|own| &mut **own).collect();
    complete_scopes(prefix, listing, &mut views);
    apply_manifests(&mut views);
    let hosts = name_hosts(prefix, listing, &views);
    let mut store = Store::default();
    for (root, collector) in
        listing.collectors().filter(|(root, _)| listing.bundles.is_marked(root))
    {
        let start = views.partition_point(|(job, _)| &*job.name < root);
        let length = views[start..].partition_point(|(job, _)| job.name.starts_with(root));
        describe_bundle(prefix, root, collector, &views[start..start + length], &mut store);
    }
    store.reserve_for(files.iter().map(|own| &own.1.store));
    for (job, mut reading) in files.into_iter().map(|own| *own) {
        add_own_bundle(&job.path, &mut reading);
        if reading.skipped.is_none() {
            store.files.push(FileRecord::read(job.path));
        }
        store.absorb(reading.store);
    }
    store.rename_nodes(|name| hosts.get(name).cloned());
    record_skipped(prefix, &cited_folder(prefix, ""), &listing.bundles, skipped, &mut store);
    store
}

/// A member of an archive may have been read before it turned out to be unused or a duplicate.
fn revised_skip(listing: &Listing, job: &Done) -> Option<Skip> {
    if job.unless.as_ref().is_some_and(|other| listing.files.contains(&**other)) {
        return Some(Skip::Duplicate);
    }
    let was_unplaced = job.bundle.is_none() && !job.was_skipped;
    was_unplaced.then(|| listing.known_plan(&job.name)?.skip())?
}

fn complete_scopes(prefix: &str, listing: &Listing, files: &mut [&mut Read]) {
    let linked: BTreeMap<_, _> = listing
        .follow_links()
        .into_iter()
        .filter(|followed| followed.plan.role == Role::Log)
        .filter_map(|followed| Some((followed.target?, followed.plan)))
        .collect();
    let is_unplaced = |job: &Done| job.bundle.is_none() && !job.has_node;
    if linked.is_empty()
        && !files.iter().any(|(job, _)| job.pod_label.is_some() || is_unplaced(job))
    {
        return;
    }
    let mut pods = Pods::default();
    let mut nodes = BTreeSet::new();
    for (_, reading) in files.iter() {
        pods.learn(&reading.store);
        nodes.extend(reading.store.each::<Node>().map(|(node, _)| node.name.clone()));
    }
    for (job, reading) in files {
        let store = &mut reading.store;
        let mut late = None;
        if is_unplaced(job) {
            // The file's bundle showed too late, or its folder is named after one of the Nodes.
            let plan = late.insert(listing.plan(&job.name));
            let host = plan.host.as_ref().map(|host| stand_in(prefix, host));
            let folder = names::split(&job.name).0.rsplit('/').find(|part| nodes.contains(*part));
            if let Some(node) = plan.scope.node.clone().or(host).or(folder.map(ArcStr::from)) {
                scopes::fill_node(store, &node, &listing.context.scanner.schemas);
            }
        }
        let late = late.as_ref().filter(|plan| plan.role == Role::Log);
        // A log's link may say more about it than its own name does.
        let plan = linked.get(&*job.name).filter(|_| !job.has_pod).or(late);
        match (plan, job.pod_label.as_deref()) {
            (Some(Plan { pod_label: Some(label), scope, .. }), _)
            | (None, Some((label, scope))) => {
                scopes::fill_writer(store, &pods.writer(label, scope));
            }
            (Some(plan), _) => scopes::fill_writer(store, &plan.scope),
            (None, None) => {}
        }
    }
}

/// Only the manifest shows that a command timed out, or failed without a word.
fn apply_manifests(files: &mut [&mut Read]) {
    let mut incomplete = BTreeMap::new();
    for (job, reading) in files.iter_mut() {
        let root = job.bundle.as_deref().unwrap_or_default();
        let listed = reading.clues.incomplete.drain(..);
        incomplete.extend(listed.map(|(name, how)| (format!("{root}{name}"), how)));
    }
    for (job, reading) in files {
        match incomplete.get(&*job.name) {
            // Some programs report what they found through their exit status.
            Some(Completeness::Failed) if reading.store.all().next().is_some() => {}
            Some(&completeness) => scopes::limit(&mut reading.store, completeness),
            None => {}
        }
    }
}

/// From each stand-in to the name with the best witness, and among those the most.
fn name_hosts(prefix: &str, listing: &Listing, files: &[&mut Read]) -> BTreeMap<ArcStr, ArcStr> {
    let mut votes: BTreeMap<&str, BTreeMap<(Witness, String), usize>> = BTreeMap::new();
    for (root, collector) in listing.collectors().filter(|(_, collector)| collector.one_host) {
        let named = titles(prefix, root).into_iter().find_map(|title| {
            Captures::default().with(collector.host_name.as_ref()?, title)?.get("node")
        });
        votes
            .entry(root)
            .or_default()
            .extend(named.map(|name| ((Witness::FolderName, name.to_owned()), 1)));
    }
    for (job, reading) in files {
        if let Some(host) = &job.host {
            let tally = votes.entry(host).or_default();
            reading
                .clues
                .names
                .iter()
                .for_each(|name| *tally.entry(name.clone()).or_default() += 1);
        }
    }
    for link in listing.links.keys() {
        let folder = names::resolve(link, None, &listing.links).map(|target| target + "/");
        let Some(tally) = folder.and_then(|folder| votes.get_mut(folder.as_str())) else {
            continue;
        };
        let name = names::split(link).1;
        match unit_named(name) {
            _ if name.parse::<std::net::IpAddr>().is_ok() => {
                tally.insert((Witness::AddressLink, name.to_owned()), 1)
            }
            Some(unit) => tally.insert((Witness::UnitLink, unit.to_string()), 1),
            None => None,
        };
    }
    let named = votes.into_iter().map(|(folder, tally)| {
        let best =
            tally.into_iter().min_by_key(|((witness, _), count)| (*witness, usize::MAX - count));
        // Without any name, the folder at least keeps this host apart from the others.
        let name = best.map_or_else(|| cited_folder(prefix, folder), |((_, name), _)| name);
        (stand_in(prefix, folder), name.into())
    });
    named.collect()
}

/// The names of a bundle's root and of what it is packed in.
fn titles<'a>(prefix: &'a str, root: &'a str) -> [&'a str; 2] {
    let container = prefix.trim_end_matches(['!', '/']).rsplit(['!', '/']).next();
    [own_name(root), container.unwrap_or_default()]
}

fn cited_folder(prefix: &str, folder: &str) -> String {
    match format!("{prefix}{folder}").trim_end_matches(['!', '/']) {
        "" => ".".to_owned(),
        path => path.to_owned(),
    }
}

/// A fact that no line states is cited at the top of a file.
fn top_of(path: &ArcStr) -> Span {
    Span { path: path.clone(), line: 1, text: "".into(), around: None }
}

fn describe_bundle(
    prefix: &str,
    root: &str,
    collector: &Collector,
    files: &[&mut Read],
    store: &mut Store,
) {
    let titles = titles(prefix, root);
    let root_path = cited_folder(prefix, root);
    let mut artifacts = files.iter().flat_map(|(_, reading)| &reading.store.artifacts);
    let span = top_of(
        &artifacts.next().map_or_else(|| root_path.as_str().into(), |first| first.path.clone()),
    );
    let scope =
        Scope { node: collector.one_host.then(|| stand_in(prefix, root)), ..Scope::default() };
    let own = || {
        files
            .iter()
            .filter(|(job, _)| job.bundle.as_deref() == Some(root))
            .map(|(_, reading)| reading)
    };
    let has_masked_mac = |store: &Store| {
        store
            .each::<Link>()
            .any(|(link, _)| link.mac.as_ref().is_some_and(|mac| mac.starts_with(OBFUSCATED_MAC)))
    };
    let obfuscated = titles.iter().any(|title| title.contains("-obfuscated"))
        || own().any(|reading| {
            has_masked_mac(&reading.store)
                || reading.clues.names.iter().any(|(_, name)| name.contains("obfuscateddomain"))
        });
    if own().all(|reading| reading.store.each::<Clock>().next().is_none()) {
        let stamped = || {
            let format = collector.time.as_ref()?;
            let clock =
                titles.iter().find_map(|own| clues::clock_in(own, format, collector.utc))?;
            Some((clock, span.clone()))
        };
        let clock =
            own().find_map(|reading| reading.clues.clock.as_deref().cloned()).or_else(stamped);
        store.extend(clock.map(|(clock, span)| Fact::new(clock, span, scope.clone())));
    }
    store.add(Fact::new(
        Bundle { collector: collector.name.clone(), root: root_path, obfuscated },
        span,
        scope,
    ));
}

/// For a file that is a bundle by itself.
fn add_own_bundle(path: &ArcStr, reading: &mut Reading) {
    if let Some(collector) = reading.clues.collector.take() {
        let bundle = Bundle { collector, root: path.to_string(), obfuscated: false };
        reading.store.add(Fact::new(bundle, top_of(path), Scope::default()));
    }
}

fn record_skipped(
    prefix: &str,
    within: &str,
    bundles: &Bundles,
    mut skipped: Vec<(ArcStr, Skip)>,
    store: &mut Store,
) {
    let is_named = |reason| !matches!(reason, Skip::Unused | Skip::Duplicate);
    skipped.sort_unstable_by(|left, right| {
        let by_name = || if is_named(left.1) { left.0.cmp(&right.0) } else { Ordering::Equal };
        left.1.cmp(&right.1).then_with(by_name)
    });
    for group in skipped.chunk_by(|left, right| left.1 == right.1) {
        let reason = group[0].1;
        let named = if is_named(reason) { MOST_NAMES } else { 0 };
        let names = group.iter().take(named).map(|(name, _)| format!("{prefix}{name}")).collect();
        let body = Skipped {
            within: within.to_owned(),
            reason: reason.name(),
            files: group.len() as u64,
            names,
        };
        store.add(Fact::new(body, top_of(&within.into()), Scope::default()));
        if reason == Skip::Journal {
            let same_bundle = |left: &(ArcStr, _), right: &(ArcStr, _)| {
                bundles.root_of(&left.0) == bundles.root_of(&right.0)
            };
            store.problems.extend(
                group.chunk_by(same_bundle).map(|journals| unread_journals(prefix, journals)),
            );
        }
    }
    let within: ArcStr = prefix.into();
    let record = |(name, reason): (ArcStr, Skip)| FileRecord {
        within: within.clone(),
        name,
        skipped: Some(reason.name()),
    };
    store.files.extend(skipped.into_iter().map(record));
}

fn unread_journals(prefix: &str, journals: &[(ArcStr, Skip)]) -> Problem {
    let subject = match journals.len() {
        1 => "This binary journal is".to_owned(),
        count => format!("This and {} more binary journals are", count - 1),
    };
    let message = format!(
        "{subject} not read; export as text with `journalctl --file FILE -o short-iso-precise > journal.txt`, or `--directory DIR` for all"
    );
    Problem::unread(format!("{prefix}{}", journals[0].0).into(), message)
}
