//! Where a parser puts what it finds.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{Command, Line, Origin, Scanner, Unparsable, headers};
use crate::facts::declared::Declaration;
use crate::facts::{
    Body, Completeness, Coverage, Excerpt, Fact, Header, Home, Kind, Schema, Scope, Seen, Shared,
    Span, Store,
};

/// A longer line is cited by its beginning. An event's reason stands at the end of a long one.
const CITED_BYTES: usize = 2000;
const NEIGHBOUR_BYTES: usize = 400;
/// Spans within this many lines share an excerpt, which reaches `MARGIN` lines further each way.
const EXCERPT_LINES: usize = 8;
const MARGIN: usize = 2;
/// Excerpts of a larger artifact would keep most of it in memory.
const MOST_LINES_EXCERPTED: usize = 20_000;

/// Parses what the origin's command printed, if anything reads that.
pub type ReadOutput = fn(&[Line], &Origin, &Scanner, &mut Store);

/// Lines as a program usually prints them, each with the line of its JSON that says the same.
pub type Respelled<'a> = Vec<(Line<'a>, String)>;

pub struct Sink<'a> {
    lines: &'a [Line<'a>],
    origin: &'a Origin,
    scanner: &'a Scanner,
    store: &'a mut Store,
    read_embedded: ReadOutput,
    /// The origin's scope, and the same without its node.
    scopes: [Option<Shared<Scope>>; 2],
    completeness: Completeness,
    covered: Vec<Coverage>,
    /// Kinds of which the text holds more than it lets be read.
    doubted: Vec<&'static str>,
    /// `None` once the parser has taken charge of all scanning.
    scanned: Option<HashSet<u32>>,
    excerpts: HashMap<usize, Arc<Excerpt>>,
    headers: Option<Vec<Header>>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        lines: &'a [Line<'a>],
        origin: &'a Origin,
        scanner: &'a Scanner,
        store: &'a mut Store,
        read_embedded: ReadOutput,
    ) -> Self {
        Self {
            lines,
            origin,
            scanner,
            store,
            read_embedded,
            scopes: [None, None],
            completeness: origin.completeness,
            covered: Vec::new(),
            doubted: Vec::new(),
            scanned: Some(HashSet::default()),
            excerpts: HashMap::default(),
            headers: None,
        }
    }

    pub fn command(&self) -> Option<&'a Command> {
        self.origin.command.as_ref()
    }

    pub fn products(&self) -> &'a crate::facts::Products {
        &self.scanner.products
    }

    pub fn scope(&self) -> &'a Scope {
        &self.origin.scope
    }

    pub fn objects_before(&self) -> u64 {
        self.origin.objects_before
    }

    pub fn declarations(&self) -> &'a [Declaration] {
        self.scanner.schemas.declarations()
    }

    /// Adds a fact that stands on a line. The caller may refine the scope and time of what it gets
    /// back. A fact about the cluster does not inherit the node on which the command ran.
    pub fn add<K: Kind>(&mut self, line: Line, body: K) -> &mut Fact {
        self.add_with_fields(line, body, &[])
    }

    /// Like `add`, with the lines of fields that stand elsewhere.
    pub fn add_with_fields<K: Kind>(
        &mut self,
        line: Line,
        body: K,
        fields: &[(&'static str, Line)],
    ) -> &mut Fact {
        let (own, is_of_cluster) = (&self.origin.scope, K::SCHEMA.home == Home::Cluster);
        let scope = self.scopes[usize::from(is_of_cluster)].get_or_insert_with(|| {
            Scope { node: own.node.clone().filter(|_| !is_of_cluster), ..own.clone() }.into()
        });
        let scope = scope.share();
        self.add_boxed(line, Box::new(body), scope, fields)
    }

    pub fn add_boxed(
        &mut self,
        line: Line,
        body: Box<dyn Body>,
        scope: impl Into<Shared<Scope>>,
        fields: &[(&'static str, Line)],
    ) -> &mut Fact {
        let mut fact = Fact::boxed(body, self.span(line), scope);
        fact.field_spans = fields.iter().map(|(name, line)| (*name, self.span(*line))).collect();
        self.store.add(fact)
    }

    pub fn span(&mut self, line: Line) -> Span {
        Span {
            path: self.origin.path.clone(),
            line: line.number,
            text: shortened(line.text.trim(), CITED_BYTES).into(),
            around: self.excerpt(line),
        }
    }

    fn excerpt(&mut self, line: Line) -> Option<Arc<Excerpt>> {
        let lines = self.lines;
        let index = lines.partition_point(|other| other.number < line.number);
        let index = index.min(lines.len().checked_sub(1)?);
        let headers = self.headers.get_or_insert_with(|| headers::find(lines));
        let headers = &headers[headers.partition_point(|own| own.last_row < line.number)..];
        let (key, near, last) = if lines.len() > MOST_LINES_EXCERPTED {
            (headers.first()?.line as usize, &[][..], headers[0].last_row)
        } else {
            let start = index - index % EXCERPT_LINES;
            let end = lines.len().min(start + EXCERPT_LINES + MARGIN);
            (start, &lines[start.saturating_sub(MARGIN)..end], lines[end - 1].number)
        };
        let all = self.headers.as_deref().unwrap_or_default();
        let first = near.first().map_or(line.number, |own| own.number);
        let excerpt = self.excerpts.entry(key).or_insert_with(|| {
            let lines = near.iter().map(|own| (own.number, shortened(own.text, NEIGHBOUR_BYTES)));
            let headers = all[all.partition_point(|own| own.last_row < first)..].iter();
            let headers = headers.take_while(|own| own.line < last).cloned();
            Arc::new(Excerpt::new(lines, headers.collect()))
        });
        Some(excerpt.clone())
    }

    /// Declares that this artifact lists every fact of a kind, so that rules may conclude from absence.
    pub fn covers<K: Kind>(&mut self) {
        self.cover(K::SCHEMA, None);
    }

    /// Like `covers`, for a listing confined to one value of a field, such as one namespace.
    pub fn covers_within<K: Kind>(&mut self, field: &'static str, value: &str) {
        self.cover(K::SCHEMA, Some((field, value)));
    }

    /// Keeps this artifact from counting as a full listing of a kind.
    pub fn doubt(&mut self, schema: &Schema) {
        if !self.doubted.contains(&schema.name) {
            self.doubted.push(schema.name);
        }
    }

    pub fn cover(&mut self, schema: &Schema, within: Option<(&'static str, &str)>) {
        let on_node = schema.home == Home::Node;
        // What a command shows inside a pod says nothing about what the node lacks.
        if on_node && self.origin.scope.pod.is_some() {
            return;
        }
        let node = self.origin.scope.node.clone().filter(|_| on_node);
        self.covered.push(Coverage {
            kind: schema.name,
            node,
            within: within.map(|(field, value)| (field, value.into())),
            completeness: self.completeness,
            path: Some(self.origin.path.clone()),
        });
    }

    pub fn completeness(&self) -> Completeness {
        self.completeness
    }

    /// Notes that the text itself shows it to be less than complete.
    pub fn limit(&mut self, completeness: Completeness) {
        self.completeness = self.completeness.min(completeness);
    }

    /// Seeks signals in a message whose scope and time the parser knows better than the line shows,
    /// such as an event's.
    pub fn scan(&mut self, line: Line, message: &str, scope: &Scope, seen: Seen) {
        if let Some(scanned) = &mut self.scanned {
            scanned.insert(line.number);
        }
        for (body, scope) in self.scanner.matches(message, scope) {
            let span = self.span(line);
            self.store.add(Fact { seen: seen.into(), ..Fact::new(body, span, scope) });
        }
    }

    /// Keeps signals from being sought in lines not given to `scan`: settings and scripts quote
    /// messages without anything having failed.
    pub fn scan_nothing_else(&mut self) {
        self.scanned = None;
    }

    /// Keeps signals from being sought in these lines.
    pub fn skip(&mut self, lines: &[Line]) {
        if let Some(scanned) = &mut self.scanned {
            scanned.extend(lines.iter().map(|line| line.number));
        }
    }

    /// Parses text that this artifact embeds, such as a ConfigMap's Corefile, as if a command had
    /// printed it.
    pub fn embed(&mut self, command: Command, lines: &[Line], scope: Scope) {
        let origin = Origin { scope, command: Some(command), ..self.origin.clone() };
        (self.read_embedded)(lines, &origin, self.scanner, self.store);
    }

    /// Like `embed`, for text that stands escaped on one line, by which its facts are cited.
    pub fn embed_quoted(&mut self, command: Command, lines: &[Line], scope: Scope, at: Line) {
        let origin = Origin { scope, command: Some(command), ..self.origin.clone() };
        let mut embedded = Store::default();
        (self.read_embedded)(lines, &origin, self.scanner, &mut embedded);
        let whole = self.span(at);
        for fact in embedded.all_mut() {
            for span in fact.spans_mut() {
                let text = if at.text.contains(&*span.text) { &span.text } else { &whole.text };
                *span = Span { text: text.clone(), ..whole.clone() };
            }
        }
        self.store.absorb(embedded);
    }

    /// Parses these lines in place of the artifact's own, which are still what is cited.
    pub fn read_respelled(
        &mut self,
        command: Option<Command>,
        text: &Respelled,
        parse: fn(&[Line], &mut Sink) -> Result<(), Unparsable>,
    ) -> Result<(), Unparsable> {
        let lines: Vec<Line> =
            text.iter().map(|(line, text)| Line { number: line.number, text }).collect();
        let origin = Origin { command, completeness: self.completeness, ..self.origin.clone() };
        let mut found = Store::default();
        let mut inner = Sink::new(&[], &origin, self.scanner, &mut found, self.read_embedded);
        parse(&lines, &mut inner)?;
        self.completeness = inner.completeness;
        self.covered.append(&mut inner.covered);
        let originals: HashMap<_, _> =
            text.iter().map(|(line, text)| ((line.number, text.trim()), *line)).collect();
        for fact in found.all_mut() {
            for span in fact.spans_mut() {
                if let Some(line) = originals.get(&(span.line, &*span.text)).copied() {
                    *span = self.span(line);
                }
            }
        }
        self.store.absorb(found);
        self.scan_nothing_else();
        Ok(())
    }

    /// For a part of an artifact, whose coverage the sink of the whole must vouch for.
    pub(super) fn into_coverage(self) -> Vec<Coverage> {
        self.covered
    }

    /// Takes in what parts of this artifact gave.
    pub(super) fn include(&mut self, store: Store, covered: Vec<Coverage>) {
        self.store.absorb(store);
        self.covered.extend(covered);
    }

    pub(super) fn finish(self, parsed: bool) -> Completeness {
        let completeness = if parsed { self.completeness } else { Completeness::Failed };
        let covered =
            self.covered.into_iter().filter(|record| !self.doubted.contains(&record.kind));
        self.store.coverage.extend(covered.map(|record| Coverage { completeness, ..record }));
        if let Some(scanned) = self.scanned {
            let left: Vec<Line> =
                self.lines.iter().filter(|line| !scanned.contains(&line.number)).copied().collect();
            self.scanner.scan_leftovers(&left, self.origin, self.store);
        }
        completeness
    }
}

fn shortened(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}
