//! What all threads share while one incident is read, and which files it makes worth opening.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::clues;
use super::collectors::{Collectors, Layouts};
use super::plan::{Plan, Readers, Role, Skip};
use crate::facts::{Commons, Store};
use crate::input::Limits;
use crate::parse::{Command, Scanner};

/// Programs whose error messages matter even where nothing parses their output. Products add theirs.
const CLIENTS: &[&str] = &["kubectl", "crictl", "curl"];
const MOST_FACTS_AT_EASE: usize = 25_000;

pub fn is_client(scanner: &Scanner, command: &Command) -> bool {
    CLIENTS.contains(&&*command.program)
        || scanner.products.tool(&command.program).is_some_and(|own| own.client)
}

pub fn is_wanted(scanner: &Scanner, command: &Command, readers: Readers) -> bool {
    match readers {
        Readers::Declared => scanner.declaration_of(command).is_some(),
        Readers::All => {
            scanner.reads(command) || clues::names_host(command) || is_client(scanner, command)
        }
    }
}

/// Whether a file that a collector calls this command's output would give anything.
pub fn is_read(scanner: &Scanner, command: &Command) -> bool {
    is_wanted(scanner, command, Readers::All) && !command.has("logs")
}

pub struct Context<'a> {
    pub limits: &'a Limits,
    pub scanner: &'a Scanner,
    pub collectors: &'a Collectors,
    /// Bytes of archive members that wait in memory for a worker.
    pub queued: AtomicU64,
    pub facts_kept: AtomicUsize,
    /// Those that no thread is using.
    pub commons: Mutex<Vec<Commons>>,
}

impl Context<'_> {
    /// For what one file gave. Once the input has proved large, memory is worth more than time.
    pub fn economise(&self, store: &mut Store) {
        if self.facts_kept.fetch_add(store.fact_count(), Relaxed) > MOST_FACTS_AT_EASE {
            let idle = || self.commons.lock().unwrap_or_else(PoisonError::into_inner);
            let taken = idle().pop();
            let mut commons = taken.unwrap_or_default();
            store.compact(&mut commons);
            idle().push(commons);
        }
    }

    pub fn layouts(&self) -> &Layouts {
        self.collectors.layouts()
    }

    /// What one of the tables that are known by id says about a file.
    pub fn plan_by(&self, table: &str, root: &str, name: &str) -> Option<Plan> {
        self.layouts().plan(self.layouts().table(table)?, root, name)
    }

    /// Skips the file if it is a duplicate, or if nothing wants it.
    pub fn settle(&self, mut plan: Plan, exists: impl Fn(&str) -> bool) -> Plan {
        // The other file would not give a declaration what it asks for.
        let is_declared =
            |own: &Command| self.scanner.schemas.wanting(&own.program, &own.arguments).is_some();
        if plan.unless.is_some() && plan.command().is_some_and(is_declared) {
            plan.unless = None;
        }
        let is_unused = || match (plan.command(), &plan.role) {
            (Some(command), _) => !is_wanted(self.scanner, command, plan.readers),
            (None, Role::Skip(_) | Role::Split(_)) => false,
            (None, _) => plan.readers == Readers::Declared,
        };
        if plan.unless.as_deref().is_some_and(exists) {
            plan.role = Role::Skip(Skip::Duplicate);
        } else if is_unused() {
            plan.role = if plan.or_look { Role::Look } else { Role::Skip(Skip::Unused) };
        }
        plan
    }
}
