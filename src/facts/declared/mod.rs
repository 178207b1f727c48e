//! Kinds of fact that rule files declare. `docs/declared-facts.md` describes the language, and
//! `parse/declared/` reads text by it.

mod askers;
mod check;
mod declaration;
mod expression;
mod field;
mod path;
mod source;
mod spec;

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use aho_corasick::AhoCorasick;

pub use declaration::{Declaration, OBJECTS};
pub use field::{Picker, Raw};
pub use path::{Path, Step};
pub use source::Call;
pub use spec::{FactSpec, Notation, SampleSpec, Syntax};

use askers::Askers;

use super::{Schema, kept, kinds};
use crate::authoring::{At, Mistake, Mistakes, suggest};

/// What opens a text lies within this much of its first line.
const OPENING_BYTES: usize = 300;

/// Every kind of fact but signals, and the declarations that read some. The default is the built-in ones.
#[derive(Debug, Clone, Default)]
pub struct Schemas {
    set: Option<Arc<Set>>,
    /// The places of the declarations that take part, if not all do.
    only: Option<Range<usize>>,
}

#[derive(Debug)]
struct Set {
    schemas: Vec<&'static Schema>,
    /// Built-in ones first, and those that replace them in their places.
    declarations: Vec<Declaration>,
    built_in: usize,
    has_replaced: bool,
    /// The fixed texts of all `opens`, each with its declaration's place.
    openings: OnceLock<(Option<AhoCorasick>, Vec<usize>)>,
    askers: OnceLock<Askers>,
}

static BUILT_IN: LazyLock<Arc<Set>> = LazyLock::new(|| {
    Set::new(Vec::new()).expect("the tests check the built-in declarations").into()
});

impl Schemas {
    /// The built-in ones, with these laid over them in order.
    pub fn with(added: Vec<FactSpec>) -> Result<Self, Mistakes> {
        Ok(Self { set: Some(Set::new(added)?.into()), only: None })
    }

    /// With only the declarations in these places, to learn what they read on their own.
    pub fn only(&self, places: Range<usize>) -> Self {
        Self { only: Some(places), ..self.clone() }
    }

    fn set(&self) -> &Arc<Set> {
        self.set.as_ref().unwrap_or_else(|| &BUILT_IN)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Schema> + use<> {
        let set = self.set().clone();
        (0..set.schemas.len()).map(move |place| set.schemas[place])
    }

    pub fn get(&self, name: &str) -> Option<&'static Schema> {
        self.set().schemas.iter().copied().find(|schema| schema.name == name)
    }

    pub fn declarations(&self) -> &[Declaration] {
        let all = &self.set().declarations;
        self.only.clone().map_or(all, |places| &all[places])
    }

    /// The declaration that wants an output from among a host's many. Built-in ones that know a file by
    /// its name alone would take namesakes.
    pub fn wanting(&self, program: &str, arguments: &[String]) -> Option<&Declaration> {
        let set = self.set();
        let wants = |place: &usize| {
            let call = set.declarations[*place].spec.from.call(program, arguments);
            call.is_some_and(|call| !call.is_by_name_alone || *place >= set.built_in)
        };
        self.askers(program, arguments).find(wants).map(|place| &set.declarations[place])
    }

    /// Among them are all that know the command.
    pub fn that_may_know(
        &self,
        program: &str,
        arguments: &[String],
    ) -> impl Iterator<Item = &Declaration> + use<'_> {
        self.askers(program, arguments).map(|place| &self.set().declarations[place])
    }

    fn askers(&self, program: &str, arguments: &[String]) -> impl Iterator<Item = usize> + use<'_> {
        let set = self.set();
        let all = set.askers.get_or_init(|| Askers::new(&set.declarations)).of(program, arguments);
        all.into_iter().filter(|place| self.only.as_ref().is_none_or(|own| own.contains(place)))
    }

    /// Whether only a user's declaration reads a text of this title.
    pub fn is_added(&self, title: &str) -> bool {
        let (set, is_named) = (self.set(), |own: &Declaration| own.title == title);
        title != OBJECTS
            && set.declarations.iter().position(is_named).is_some_and(|at| at >= set.built_in)
    }

    /// Whether built-in rules may now meet other fields than they were checked against.
    pub fn has_replaced(&self) -> bool {
        self.set().has_replaced
    }

    /// The declarations whose text could start with these lines, each with whether it is built in.
    pub fn opened_by<'t>(&self, lines: impl Iterator<Item = &'t str>) -> Vec<(&Declaration, bool)> {
        let (texts, owners) = self.set().openings.get_or_init(|| self.set().openings());
        let starts = lines.map(|line| &line.as_bytes()[..line.len().min(OPENING_BYTES)]);
        let hits = starts
            .flat_map(|start| texts.iter().flat_map(move |own| own.find_overlapping_iter(start)));
        let mut places: Vec<usize> = hits.map(|hit| owners[hit.pattern()]).collect();
        places.sort_unstable();
        places.dedup();
        places.retain(|place| self.only.as_ref().is_none_or(|own| own.contains(place)));
        let set = self.set();
        places.into_iter().map(|place| (&set.declarations[place], place < set.built_in)).collect()
    }
}

impl Set {
    fn new(added: Vec<FactSpec>) -> Result<Self, Mistakes> {
        let own: Vec<FactSpec> =
            serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/facts.json")))
                .expect("the tests read the built-in declarations");
        let mut schemas: Vec<_> = kinds::schemas().collect();
        let own: Vec<_> = own.into_iter().filter(|spec| !describe(spec, &mut schemas)).collect();
        let (built_in, mut has_replaced) = (own.len(), false);
        // Each with its place among `added`.
        let mut specs: Vec<_> = own.into_iter().map(|spec| (spec, None)).collect();
        let added = added.into_iter().enumerate();
        for (index, spec) in added.filter(|(_, spec)| !describe(spec, &mut schemas)) {
            let earlier = specs.iter().position(|(own, _)| own.id == spec.id);
            has_replaced |= earlier.is_some();
            match earlier {
                Some(place) => specs[place] = (spec, Some(index)),
                None => specs.push((spec, Some(index))),
            }
        }
        let replacing = specs.iter().find_map(|(_, index)| *index).unwrap_or(0);
        let ids: Vec<String> = specs.iter().map(|(spec, _)| spec.id.clone()).collect();
        let mut specs: Vec<_> = specs.into_iter().enumerate().collect();
        specs.sort_by_key(|(_, (spec, _))| spec.gives.is_some());

        let (mut declarations, mut mistakes) = (Vec::new(), Vec::new());
        for (place, (spec, index)) in specs {
            let id = spec.id.clone();
            match (build(spec, &schemas, index.map(|_| &*ids)), index) {
                (Ok(built), _) => {
                    schemas.extend(built.spec.gives.is_none().then_some(built.schema));
                    declarations.push((place, built));
                }
                (Err(mistake), Some(index)) => mistakes.push((index, mistake)),
                (Err(Mistake { message, .. }), None) => {
                    let message = format!("the built-in `{id}` no longer fits: {message}");
                    mistakes.push((replacing, Mistake { at: "id".to_owned(), message }));
                }
            }
        }
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        declarations.sort_by_key(|(place, _)| *place);
        let declarations = declarations.into_iter().map(|(_, own)| own).collect();
        let (openings, askers) = Default::default();
        Ok(Self { schemas, declarations, built_in, has_replaced, openings, askers })
    }

    fn openings(&self) -> (Option<AhoCorasick>, Vec<usize>) {
        let (mut texts, mut owners) = (Vec::new(), Vec::new());
        for (place, declaration) in self.declarations.iter().enumerate() {
            let sources = declaration.spec.from.pasted.iter().flat_map(|own| &own.opens.0);
            texts.extend(sources.filter_map(|own| expression::opening_texts(own).ok()).flatten());
            owners.resize(texts.len(), place);
        }
        (AhoCorasick::builder().ascii_case_insensitive(true).build(texts).ok(), owners)
    }
}

/// If the entry only describes one of these kinds, applies it and says so.
fn describe(spec: &FactSpec, schemas: &mut [&'static Schema]) -> bool {
    let is_bare = !spec.from.has_text() && spec.from.kind.0.is_empty() && spec.fields.0.is_empty();
    let Some(schema) = schemas.iter_mut().find(|own| is_bare && own.name == spec.id) else {
        return false;
    };
    let doc = if spec.about.is_empty() { schema.doc } else { kept(&spec.about) };
    let collect = spec.collect.as_deref().map(kept).or(schema.collect);
    *schema = Box::leak(Box::new(Schema { doc, collect, ..**schema }));
    true
}

/// `ids` are those of all declarations, given for one that is to be checked.
fn build(
    spec: FactSpec,
    schemas: &[&'static Schema],
    ids: Option<&[String]>,
) -> Result<Declaration, Mistake> {
    let find = |name: &str| schemas.iter().copied().find(|schema| schema.name == name);
    if spec.gives.is_none() && find(&spec.id).is_some() {
        return Err(format!(
            "`{}` is a built-in kind of fact; add a source to it with `gives`",
            spec.id
        ))
        .at("id");
    }
    let given = spec.gives.as_ref().map(|name| {
        let hint = || suggest(name, schemas.iter().map(|schema| schema.name));
        find(name).ok_or_else(|| format!("there is no kind of fact `{name}`{}", hint()))
    });
    let declaration = Declaration::new(spec, given.transpose().at("gives")?)?;
    let Some(ids) = ids else { return Ok(declaration) };
    check::check(&declaration)?;
    match declaration.spec.beside.iter().find(|id| !ids.contains(id)) {
        Some(id) => {
            let hint = suggest(id, ids.iter().map(String::as_str));
            Err(format!("there is no declaration `{id}`{hint}")).at("beside")
        }
        None => Ok(declaration),
    }
}
