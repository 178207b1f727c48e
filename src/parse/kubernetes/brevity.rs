//! Which pods of a large cluster are kept in brief, with only what a table would show.

use foldhash::HashSet;

use super::objects::metadata;
use super::view::View;

/// Past this many items of one list, every pod that is ready and has never restarted.
const MOST_IN_FULL: usize = 3000;
/// Past this many bytes of objects, such a pod also if its owner has had one in full.
const MOST_BYTES_IN_FULL: u64 = 64 << 20;

/// For one list, or one page of it.
pub struct Brevity {
    is_late: bool,
    owners: HashSet<String>,
}

impl Brevity {
    pub fn new(objects_before: u64) -> Self {
        Self { is_late: objects_before > MOST_BYTES_IN_FULL, owners: HashSet::default() }
    }

    /// For the item at this place of its list, counted from 1.
    pub fn applies_to(&mut self, item: View, place: usize) -> bool {
        let is_long = place > MOST_IN_FULL;
        let owner = || metadata(item, "ownerReferences").items().next()?.at("name").string();
        (is_long || self.is_late)
            && is_untroubled_pod(item)
            && (is_long || !self.owners.insert(owner().unwrap_or_default()))
    }
}

fn is_untroubled_pod(view: View) -> bool {
    let mut containers = view.at("status.containerStatuses").items().peekable();
    containers.peek().is_some()
        && containers.all(|own| {
            own.at("ready").text() == Some("true") && own.at("restartCount").text() == Some("0")
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Store;
    use crate::facts::kinds::workloads::Container;
    use crate::parse::{Command, Origin, Pages, Scanner, lines};

    /// The pods whose containers are kept, and whether the list vouches for all containers.
    fn in_full(objects_before: u64, pods: &[(&str, u32)]) -> (Vec<String>, bool) {
        let item = |(name, restarts): &(&str, u32)| {
            let owner = &name[..name.len() - 2];
            format!(
                "- kind: Pod\n  metadata: {{name: {name}, ownerReferences: [{{name: {owner}}}]}}\n  \
                 status: {{containerStatuses: [{{name: c, ready: true, restartCount: {restarts}}}]}}\n"
            )
        };
        let text = format!("items:\n{}kind: List\n", pods.iter().map(item).collect::<String>());
        let command = Some(Command::parse("kubectl get pods -A -o yaml"));
        let origin = Origin { command, objects_before, ..Origin::new("pods.yaml".into()) };
        let mut store = Store::default();
        Pages::default().finish(&lines(&text), &origin, &Scanner::new(Vec::new()), &mut store);
        assert_eq!(store.of_kind("k8s.pod").len(), pods.len());
        let kept = store.each::<Container>().map(|(own, _)| own.object.to_string());
        (kept.collect(), store.coverage.iter().any(|own| own.kind == "k8s.container"))
    }

    #[test]
    fn late_in_a_large_bundle_only_further_sound_replicas_are_brief() {
        let pods = [("web-a", 0), ("db-a", 0), ("web-b", 0), ("web-c", 2)];
        let names = |all: &str| all.split(' ').map(String::from).collect();
        assert_eq!(in_full(0, &pods), (names("web-a db-a web-b web-c"), true));
        assert_eq!(in_full(MOST_BYTES_IN_FULL + 1, &pods), (names("web-a db-a web-c"), false));
        assert_eq!(in_full(MOST_BYTES_IN_FULL + 1, &pods[..2]), (names("web-a db-a"), true));
    }
}
