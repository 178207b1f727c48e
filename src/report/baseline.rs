//! What is new, unchanged and gone since an earlier report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Report, redact, words};
use crate::diagnose::Status;
use crate::rules::spec::Kind;

/// Firm causes, symptoms and risks, compared by id.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Changes {
    pub new: Vec<Change>,
    pub unchanged: Vec<Change>,
    /// Resolved, or no longer seen, which may also mean that its evidence was not collected again.
    pub gone: Vec<Change>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub id: String,
    pub title: String,
    /// How many objects, or else nodes, the finding named in the earlier report.
    pub before: usize,
    pub now: usize,
}

impl Report {
    /// Notes which findings are new, unchanged and gone since an earlier report. Every format
    /// then shows that.
    pub fn compare_with(&mut self, earlier: &Self) {
        let mut changes = Changes::default();
        for now in self.findings.iter().filter(|finding| is_stated(finding)) {
            match earlier.active(&now.id).filter(|finding| is_stated(finding)) {
                None => changes.new.push(Change::new(now, None, Some(now))),
                before => changes.unchanged.push(Change::new(now, before, Some(now))),
            }
        }
        for before in earlier.findings.iter().filter(|finding| is_stated(finding)) {
            match self.active(&before.id) {
                None => changes.gone.push(Change::new(before, Some(before), None)),
                // A cause that has sunk to a candidate is not known to be gone.
                Some(now) if now.is_candidate() => {
                    changes.unchanged.push(Change::new(now, Some(before), Some(now)));
                }
                Some(_) => {}
            }
        }
        self.changes = Some(changes);
    }

    fn active(&self, id: &str) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.id == id && finding.status == Status::Active)
    }
}

fn is_stated(finding: &Finding) -> bool {
    finding.status == Status::Active && finding.kind != Kind::Harmless && !finding.is_candidate()
}

impl Changes {
    pub fn labelled(&self) -> impl Iterator<Item = (&'static str, &Change)> {
        [("gone", &self.gone), ("new", &self.new), ("unchanged", &self.unchanged)]
            .into_iter()
            .flat_map(|(label, changes)| changes.iter().map(move |change| (label, change)))
    }

    pub fn heading(&self) -> String {
        let (gone, new, unchanged) = (self.gone.len(), self.new.len(), self.unchanged.len());
        format!("Since the baseline: {gone} gone, {new} new, {unchanged} unchanged")
    }
}

impl Change {
    fn new(finding: &Finding, before: Option<&Finding>, now: Option<&Finding>) -> Self {
        let extent = |finding: &Finding| match finding.subjects.len() {
            0 => finding.nodes.len(),
            subjects => subjects,
        };
        Self {
            id: redact::line(&finding.id),
            title: redact::line(&finding.title),
            before: before.map_or(0, extent),
            now: now.map_or(0, extent),
        }
    }

    pub fn sentence(&self) -> String {
        if self.before == self.now || self.before == 0 || self.now == 0 {
            return self.title.clone();
        }
        format!("{} (in {}, was {})", self.title, words::count(self.now, "place"), self.before)
    }
}
