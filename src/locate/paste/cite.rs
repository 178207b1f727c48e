//! Turns the numbers of rows back into lines of the original.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Place, Row};
use crate::facts::kinds::firewall::FirewallTable;
use crate::facts::kinds::log::LogStream;
use crate::facts::{Excerpt, Header, Span, Store};

const CITED_BYTES: usize = 400;

/// For what was found in a text that was decoded from its file: each line of that text, with the
/// lines of the file that it came from and where in it they start.
pub fn cite_pieces(store: &mut Store, lines: Vec<(String, Vec<(u32, usize)>)>) {
    let row = |(text, pieces): (String, Vec<(u32, usize)>)| {
        let row = Row::new(pieces.first().map_or(1, |own| own.0), text, Place::Open);
        Row { pieces: if pieces.len() > 1 { pieces } else { Vec::new() }, ..row }
    };
    renumber(store, &lines.into_iter().map(row).collect::<Vec<_>>());
}

/// `store` holds what was found in `rows`, each numbered by its place from 1.
pub fn renumber(store: &mut Store, rows: &[Row]) {
    if (1..).zip(rows).all(|(place, row)| row.number == place && row.pieces.is_empty()) {
        return;
    }
    let mut citer = Citer { rows, excerpts: HashMap::default() };
    for fact in store.all_mut() {
        citer.mend(&mut fact.span);
        if let Some(stream) = fact.get_mut::<LogStream>() {
            stream.first_line = citer.number(stream.first_line);
            stream.last_dated_line = stream.last_dated_line.map(|line| citer.number(line));
        }
        let table =
            fact.get_mut::<FirewallTable>().and_then(|own| Arc::get_mut(&mut own.contents.0));
        if let Some(table) = table {
            table.base_chains.iter_mut().for_each(|base| citer.mend(&mut base.span));
            table.chains.iter_mut().for_each(|chain| chain.renumber(|line| citer.number(line)));
        }
        fact.field_spans.iter_mut().for_each(|(_, span)| citer.mend(span));
    }
    for artifact in &mut store.artifacts {
        artifact.line = citer.number(artifact.line);
    }
    for problem in &mut store.problems {
        if let Some((before, after)) = problem.message.split_once(": line ")
            && let Some((place, cause)) = after.split_once(':')
            && let Ok(place) = place.parse()
        {
            problem.message = format!("{before}: line {}:{cause}", citer.number(place));
        }
    }
}

struct Citer<'a> {
    rows: &'a [Row<'a>],
    /// Each shared excerpt and its renumbered copy. The first is kept so that its address is.
    excerpts: HashMap<*const Excerpt, (Arc<Excerpt>, Arc<Excerpt>)>,
}

impl<'a> Citer<'a> {
    fn row(&self, place: u32) -> Option<&'a Row<'a>> {
        self.rows.get((place as usize).checked_sub(1)?)
    }

    fn number(&self, place: u32) -> u32 {
        self.row(place).map_or(1, |row| row.number)
    }

    fn mend(&mut self, span: &mut Span) {
        let Some(row) = self.row(span.line) else { return };
        span.line = row.number;
        if let Some((number, text)) = fullest_piece(row, &span.text) {
            (span.line, span.text) = (number, text.into());
        }
        span.around = span.around.take().map(|excerpt| self.excerpt(excerpt));
    }

    fn excerpt(&mut self, old: Arc<Excerpt>) -> Arc<Excerpt> {
        if let Some((_, new)) = self.excerpts.get(&Arc::as_ptr(&old)) {
            return new.clone();
        }
        let mut lines = Vec::new();
        for (place, text) in old.lines().iter() {
            match self.row(*place) {
                Some(row) if row.pieces.is_empty() => lines.push((row.number, text.clone())),
                Some(row) => {
                    lines.extend(pieces(row).map(|(number, _, text)| (number, text.into())));
                }
                None => {}
            }
        }
        let headers = old.headers.iter().map(|own| Header {
            line: self.number(own.line),
            text: own.text.clone(),
            last_row: self.number(own.last_row),
        });
        let new = Arc::new(Excerpt::new(
            lines.iter().map(|(number, text)| (*number, &**text)),
            headers.collect(),
        ));
        self.excerpts.insert(Arc::as_ptr(&old), (old, new.clone()));
        new
    }
}

/// The original lines of a wrapped row: number, offset in the row, and text.
fn pieces<'a>(row: &'a Row) -> impl DoubleEndedIterator<Item = (u32, usize, &'a str)> {
    row.pieces.iter().enumerate().filter_map(|(index, &(number, start))| {
        let end = row.pieces.get(index + 1).map_or(row.text.len(), |next| next.1);
        let text = row.text.get(start..end.min(row.text.len()))?;
        Some((number, start, &text[..text.floor_char_boundary(CITED_BYTES)]))
    })
}

/// A citation must stand on one line: the first of those that hold most of it.
fn fullest_piece<'a>(row: &'a Row, cited: &str) -> Option<(u32, &'a str)> {
    row.pieces.first()?;
    let from = row.text.find(cited).unwrap_or(0);
    let shared = |&(_, start, text): &(u32, usize, &str)| {
        (start + text.len()).min(from + cited.len()).saturating_sub(start.max(from))
    };
    let filled = pieces(row).rev().filter(|(_, _, text)| !text.trim().is_empty());
    filled.max_by_key(shared).map(|(number, _, text)| (number, text.trim()))
}
