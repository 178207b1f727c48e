use std::collections::{BTreeMap, BTreeSet};

use super::cel::{Expr, Names};
use super::*;
use crate::facts::Type;
use crate::pattern::QUICK_LITERAL;

#[test]
fn every_built_in_cause_is_documented() {
    for rule in RuleSet::builtin().rules().filter(|rule| rule.outline.kind == spec::Kind::Cause) {
        assert!(
            !rule.spec().about.is_empty() && !rule.spec().links.is_empty(),
            "{} needs `about` and `links`",
            rule.id()
        );
    }
}

/// The terms of a condition on one fact alone, in a form that ignores spelling and order. `None`
/// for a single plain comparison, which a name would not make clearer.
fn terms(set: &RuleSet, binding: &str, fact: &str, condition: &str) -> Option<BTreeSet<String>> {
    let names = Names::of_one(binding, set.vocabulary.kind(fact).unwrap());
    let mut open = view::conditions(fact, &set.vocabulary, &names).unwrap();
    open.push(cel::compile_as(condition, &names, &Type::Bool).ok()?);
    let mut terms = BTreeSet::new();
    while let Some(expr) = open.pop() {
        match expr {
            Expr::And(both) => open.extend(*both),
            term => drop(terms.insert(format!("{term:?}"))),
        }
    }
    let is_plain =
        |term: &String| !["Or(", "Matches(", "List(", "Fold("].iter().any(|own| term.contains(own));
    (terms.len() > 1 || !terms.iter().all(is_plain)).then_some(terms)
}

#[test]
fn no_condition_is_written_in_two_files() {
    let set = RuleSet::builtin();
    let views = set.views().map(|own| (own.id.as_str(), spec::IT, &own.fact, Some(&own.condition)));
    let clauses = set.rules().flat_map(|rule| {
        let proofs = Section::ALL.into_iter().flat_map(|section| rule.section(section));
        let clauses = proofs.flat_map(spec::ProofSpec::clauses);
        clauses.map(|(name, own)| {
            (rule.place.file.path.as_str(), name, &own.fact, own.condition.as_ref())
        })
    });
    let mut places: BTreeMap<_, (&String, BTreeSet<&str>)> = BTreeMap::new();
    for (place, binding, fact, condition) in views.chain(clauses) {
        let Some(condition) = condition else { continue };
        let Some(terms) = terms(&set, binding, fact, condition) else { continue };
        let key = (set.vocabulary.kind_name(fact), terms);
        places.entry(key).or_insert((condition, BTreeSet::new())).1.insert(place);
    }
    assert!(places.len() > 100);
    let repeated: Vec<_> = places.values().filter(|(_, places)| places.len() > 1).collect();
    assert!(repeated.is_empty(), "name each of these once, in rules/views/: {repeated:#?}");
}

#[test]
fn every_built_in_view_is_described() {
    let set = RuleSet::builtin();
    assert_eq!(set.views().find(|view| view.about.is_empty()).map(|view| &view.id), None);
}

#[test]
fn the_build_script_gives_the_rules_that_their_files_do() {
    let (built, read) = (RuleSet::builtin(), RuleSet::load(&["rules".into()]).unwrap());
    let described = |set: &RuleSet| -> Vec<String> {
        let rules = set.rules().map(|rule| format!("{:?} {:?}", rule.outline, rule.spec()));
        let signals = set.signals().map(|signal| format!("{signal:?}"));
        let views = set.views().map(|view| format!("{view:?}"));
        rules.chain(signals).chain(views).chain(set.vocabulary.relays.clone()).collect()
    };
    let (built, read) = (described(&built), described(&read));
    assert_eq!(built.len(), read.len());
    built.iter().zip(&read).for_each(|(built, read)| assert_eq!(built, read));
}

#[test]
fn a_replaced_signal_is_checked_against_the_built_in_rules_that_read_it() {
    let builtin = RuleSet::builtin();
    let folder = tempfile::tempdir().unwrap();
    let without_fields =
        builtin.signals().map(|signal| format!("- {{id: {}, patterns: [some text]}}\n", signal.id));
    let text = format!("format: 1\nsignals:\n{}", without_fields.collect::<String>());
    std::fs::write(folder.path().join("own.yaml"), text).unwrap();
    let error = RuleSet::load(&[folder.path().to_owned()]).unwrap_err();
    assert!(error.mistakes.iter().any(|mistake| mistake.to_string().contains("has no field")));
}

#[test]
fn a_large_cluster_is_searched_to_its_last_node() {
    const NODES: usize = 60;
    const ROUTES: usize = 250;
    let rules = RuleSet::from_text(
        r#"
format: 1
rules:
  - id: t.lonely
    kind: symptom
    title: t
    proofs:
      - match:
          route: host.route
          odd: {fact: host.route, join: {node: route.node}, where: odd.device == 'odd0'}
        summary: s
  - id: t.listed
    kind: symptom
    title: t
    proofs:
      - match: {route: host.route}
        list: {all: {fact: host.route, join: {node: route.node}, value: all.destination}}
        summary: "{size(all)} routes"
"#,
    );
    let file = |node: usize| {
        let device = |route| if (node, route) == (NODES - 1, ROUTES - 1) { "odd0" } else { "eth0" };
        let routes = (0..ROUTES).map(|route| format!("10.9.{route}.0/24 dev {}\n", device(route)));
        let text = format!("root@w{node:02}:~# ip route\n{}", routes.collect::<String>());
        (format!("{node:02}.txt"), text.into_bytes())
    };
    let files = crate::input::Input::Files((0..NODES).map(file).collect());
    let report = crate::Analyzer::from_rules(rules.unwrap()).analyze(&[files]).unwrap();
    let finding = |id: &str| report.findings.iter().find(|own| own.id == id).unwrap();
    assert_eq!(finding("t.lonely").nodes, ["w59"]);
    assert_eq!(finding("t.listed").nodes.len(), NODES);
    assert!(finding("t.listed").summary.starts_with("250 routes"));
    assert!(report.problems.is_empty());
}

/// One shorter text would have every log searched a second time, at twice as many places.
#[test]
fn every_built_in_pattern_has_a_text_that_is_quick_to_find() {
    let set = RuleSet::builtin();
    let short = set.signals().flat_map(|signal| {
        let literals = signal.patterns.iter().flat_map(|pattern| &pattern.literals);
        literals.filter(|text| text.len() < QUICK_LITERAL).map(move |text| (&signal.id, text))
    });
    assert_eq!(short.collect::<Vec<_>>(), []);
}
