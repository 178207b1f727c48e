//! A loaded rule. Its proofs are compiled on first use, since most rules meet none of their facts.

use std::sync::{Arc, OnceLock};

use super::error::SourceFile;
use super::proof::Proof;
use super::spec::{ProofSpec, RuleSpec};
use super::vocabulary::Vocabulary;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Proofs,
    Clues,
    RuledOut,
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Proofs, Self::Clues, Self::RuledOut];

    /// Its key in a rule file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Proofs => "proofs",
            Self::Clues => "clues",
            Self::RuledOut => "ruled_out",
        }
    }
}

/// How far one finding's explanation of another extends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Cluster,
    Node,
    Subject,
}

#[derive(Debug)]
pub struct Rule {
    pub spec: RuleSpec,
    pub file: Arc<SourceFile>,
    /// Its place among the file's rules.
    pub(super) index: usize,
    compiled: [Vec<OnceLock<Option<Proof>>>; 3],
}

impl Rule {
    pub(super) fn new(spec: RuleSpec, file: Arc<SourceFile>, index: usize) -> Self {
        let compiled = [&spec.proofs, &spec.clues, &spec.ruled_out]
            .map(|specs| specs.iter().map(|_| OnceLock::new()).collect());
        Self { spec, file, index, compiled }
    }

    pub fn id(&self) -> &str {
        &self.spec.id
    }

    pub fn section(&self, section: Section) -> &[ProofSpec] {
        match section {
            Section::Proofs => &self.spec.proofs,
            Section::Clues => &self.spec.clues,
            Section::RuledOut => &self.spec.ruled_out,
        }
    }

    /// `None` only for a mistake, which checking has reported: at load time for users' rules, and in
    /// the tests for built-in ones.
    pub(super) fn proof(
        &self,
        section: Section,
        index: usize,
        vocabulary: &Vocabulary,
    ) -> Option<&Proof> {
        let compile = || Proof::compile(&self.section(section)[index], vocabulary).ok();
        self.compiled[section as usize][index].get_or_init(compile).as_ref()
    }

    /// The ids of the findings that this one explains directly.
    pub fn edges(&self) -> impl Iterator<Item = (&str, Reach)> {
        let spec = &self.spec;
        [
            (&spec.explains, Reach::Cluster),
            (&spec.explains_on_node, Reach::Node),
            (&spec.explains_in_subject, Reach::Subject),
        ]
        .into_iter()
        .flat_map(|(ids, reach)| ids.iter().map(move |id| (id.as_str(), reach)))
    }
}
