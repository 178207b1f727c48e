//! One file to read, and what it gave.

use std::io;

use arcstr::ArcStr;

use super::clues::Clues;
use super::plan::{Plan, Skip};
use crate::facts::{Problem, Scope, Store};
use crate::parse::Origin;

pub struct Job {
    /// As it is cited.
    pub path: ArcStr,
    /// Within its folder or archive.
    pub name: ArcStr,
    pub plan: Plan,
    /// Stands for the host's name until that is known.
    pub host: Option<ArcStr>,
    /// How many archives lie around the file.
    pub depth: u32,
    /// Orders files of one name, which an archive may hold and links may lead to.
    pub order: u64,
    /// As in `Origin`.
    pub objects_before: u64,
}

/// What is still needed of a job once its file is read. A bundle may have a million.
pub struct Done {
    pub path: ArcStr,
    pub name: ArcStr,
    pub order: u64,
    /// These three as in `Plan`.
    pub bundle: Option<Box<str>>,
    pub host: Option<Box<str>>,
    pub unless: Option<Box<str>>,
    /// `Plan::pod_label`, with the scope that the plan had.
    pub pod_label: Option<Box<(String, Scope)>>,
    pub has_node: bool,
    pub has_pod: bool,
    pub was_skipped: bool,
}

impl From<Job> for Done {
    fn from(job: Job) -> Self {
        let (has_node, plan) = (job.node().is_some(), job.plan);
        Self {
            path: job.path,
            name: job.name,
            order: job.order,
            has_node,
            has_pod: plan.scope.pod.is_some(),
            was_skipped: plan.skip().is_some(),
            bundle: plan.bundle.map(Into::into),
            host: plan.host.map(Into::into),
            unless: plan.unless.map(Into::into),
            pod_label: plan.pod_label.map(|label| (label, plan.scope).into()),
        }
    }
}

/// What one file gave.
#[derive(Default)]
pub struct Reading {
    pub store: Store,
    pub clues: Clues,
    pub skipped: Option<Skip>,
}

impl Job {
    pub fn node(&self) -> Option<ArcStr> {
        self.plan.scope.node.clone().or_else(|| self.host.clone())
    }

    pub fn origin(&self) -> Origin {
        let mut origin = Origin::new(self.path.clone());
        origin.scope = self.plan.scope.clone();
        origin.scope.node = self.node().filter(|_| !self.plan.anywhere);
        origin.completeness = self.plan.completeness;
        origin.objects_before = self.objects_before;
        origin
    }
}

impl Reading {
    pub fn skipped(reason: Skip) -> Self {
        Self { skipped: Some(reason), ..Self::default() }
    }

    pub fn refused(job: &Job, cause: &dyn std::fmt::Display) -> Self {
        let mut reading = Self::skipped(Skip::Refused);
        reading.complain(job, format!("Not read: {cause}"));
        reading
    }

    pub fn complain(&mut self, job: &Job, message: impl Into<String>) {
        self.store.problems.push(Problem::unread(job.path.clone(), message));
    }
}

pub fn too_large(limit: u64) -> String {
    format!("its size passes the limit of {limit} bytes for a file held in memory")
}

pub fn damage(subject: &str, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => format!("The {subject} ends early"),
        io::ErrorKind::QuotaExceeded => format!("The rest of the {subject} is refused: {error}"),
        _ => format!("The {subject} is damaged ({error})"),
    }
}
