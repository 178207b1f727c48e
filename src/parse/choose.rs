//! Which reader a text goes to.

use super::{Command, Format, Line, Origin, Scanner, Sink, Unparsable};
use super::{addons, declared, formats, kubernetes, parse_with};
use crate::facts::Store;
use crate::facts::declared::Declaration;

#[derive(Clone, Copy)]
pub enum Reader<'s> {
    Coded(&'s Format),
    Declared(&'s Declaration),
}

impl<'s> From<&'s Format> for Reader<'s> {
    fn from(format: &'s Format) -> Self {
        Self::Coded(format)
    }
}

impl Reader<'_> {
    pub fn name(self) -> &'static str {
        match self {
            Self::Coded(format) => format.name,
            Self::Declared(declaration) => declaration.title,
        }
    }

    /// How many lines, from the first, are unmistakably its own.
    pub fn claims(self, lines: &[Line]) -> usize {
        match self {
            Self::Coded(format) => (format.claims)(lines),
            Self::Declared(declaration) => declared::claims(declaration, lines),
        }
        .min(lines.len())
    }

    fn read(self, lines: &[Line], sink: &mut Sink) -> Result<(), Unparsable> {
        match self {
            Self::Coded(format) => (format.parse)(lines, sink),
            Self::Declared(own) if !holds(own, lines) => Ok(()),
            Self::Declared(own) if !own.reads_objects() => declared::read_text(own, lines, sink),
            Self::Declared(own) if own.syntax.is_none() && own.spec.from.file.0.is_empty() => {
                kubernetes::read_listing(lines, sink)
            }
            Self::Declared(own) => addons::read_objects(lines, sink, |node, sink| {
                declared::configuration(node, &own.spec.from.kind.0[0], sink).read(own, sink);
            }),
        }
    }
}

fn holds(declaration: &Declaration, lines: &[Line]) -> bool {
    declaration.holds.as_ref().is_none_or(|own| lines.iter().any(|line| own.is_match(line.text)))
}

impl Scanner {
    /// Whether the command prints Kubernetes objects as YAML or JSON, which can be read in pages.
    pub fn lists_objects(&self, command: &Command) -> bool {
        let first = self.readers_of(command).next();
        matches!(first, Some(Reader::Coded(own)) if own.name == crate::facts::declared::OBJECTS)
    }

    /// Those whose text the command prints. Declarations come last, so that none displaces a format.
    pub fn readers_of<'s>(&'s self, command: &Command) -> impl Iterator<Item = Reader<'s>> {
        let coded = formats().filter(|format| (format.printed_by)(command)).map(Reader::Coded);
        coded.chain(self.declarations_of(command).map(Reader::Declared))
    }

    fn declarations_of<'s>(&'s self, command: &Command) -> impl Iterator<Item = &'s Declaration> {
        self.schemas.that_may_know(&command.program, &command.arguments).filter(|own| {
            own.spec.from.call(&command.program, &command.arguments).is_some()
                || kubernetes::is_asked_of_client(own, command)
        })
    }

    /// The first of a command's readers, unless a declaration's `holds` says that the text is its own.
    pub fn reader_of(&self, command: &Command, lines: &[Line]) -> Option<Reader<'_>> {
        let is_shared = command.file().is_some_and(|path| !path.contains('/'));
        let mut marked = self
            .declarations_of(command)
            .take_while(|_| is_shared)
            .filter(|own| own.holds.is_some());
        marked
            .find(|own| holds(own, lines))
            .map(Reader::Declared)
            .or_else(|| self.readers_of(command).next())
    }

    /// Whether anything takes facts from the command's output.
    pub fn reads(&self, command: &Command) -> bool {
        self.readers_of(command).next().is_some()
    }

    /// The first declaration that asks for the command's output. This alone is asked of the bulk of a
    /// bundle, such as `/sys` and `/usr`, where formats would take namesakes for their own files.
    pub fn declaration_of(&self, command: &Command) -> Option<Reader<'_>> {
        let mut declarations = self.schemas.declarations().iter();
        let of_objects = || {
            let asked = kubernetes::resources_asked_for(command);
            (!asked.is_empty()).then_some(())?;
            declarations
                .find(|own| asked.iter().any(|word| own.spec.from.kind_named(word).is_some()))
        };
        let of_text = self.schemas.wanting(&command.program, &command.arguments);
        of_text.or_else(of_objects).map(Reader::Declared)
    }

    /// The first reader that knows these lines without a command, and how many of them.
    pub fn claim(&self, lines: &[Line]) -> Option<(Reader<'_>, usize)> {
        self.claimants(lines).next()
    }

    /// A component's configuration comes before objects in general, and users' declarations after all else.
    pub fn claimants(&self, lines: &[Line]) -> impl Iterator<Item = (Reader<'_>, usize)> {
        let opened = self.opened_by(lines);
        let (early, late): (Vec<_>, Vec<_>) =
            opened.into_iter().partition(|(own, is_built_in)| *is_built_in && own.reads_objects());
        let [early, late] =
            [early, late].map(|all| all.into_iter().map(|(own, _)| Reader::Declared(own)));
        let readers = early.chain(formats().map(Reader::Coded)).chain(late);
        readers.map(|reader| (reader, reader.claims(lines))).filter(|(_, length)| *length > 0)
    }

    fn opened_by(&self, lines: &[Line]) -> Vec<(&Declaration, bool)> {
        self.schemas.opened_by(declared::opening(lines).iter().map(|line| line.text))
    }
}

pub fn read_output(lines: &[Line], origin: &Origin, scanner: &Scanner, store: &mut Store) {
    if let Some(reader) = origin.command.as_ref().and_then(|own| scanner.reader_of(own, lines)) {
        parse(reader, lines, origin, scanner, store);
    }
}

/// Parses one artifact into the store, and seeks signals in the lines that its reader left. Every
/// other declaration of the same text then reads it too.
pub fn parse<'s>(
    reader: impl Into<Reader<'s>>,
    lines: &[Line],
    origin: &Origin,
    scanner: &Scanner,
    store: &mut Store,
) {
    let reader = match (reader.into(), &origin.command) {
        (first @ Reader::Declared(_), Some(command)) => {
            let mut marked = scanner.declarations_of(command).filter(|own| own.holds.is_some());
            marked.find(|own| holds(own, lines)).map_or(first, Reader::Declared)
        }
        (first, _) => first,
    };
    parse_with(reader.name(), lines, origin, scanner, store, |sink| reader.read(lines, sink));
    let mut others: Vec<&Declaration> = match &origin.command {
        Some(command) => scanner.declarations_of(command).collect(),
        None => scanner.opened_by(lines).into_iter().map(|(own, _)| own).collect(),
    };
    others.retain(|own| {
        !own.reads_objects()
            && !matches!(reader, Reader::Declared(first) if std::ptr::eq(first, *own))
            && holds(own, lines)
            && (origin.command.is_some() || declared::claims(own, lines) > 0)
    });
    for declaration in others {
        let mut found = Store::default();
        parse_with(declaration.title, lines, origin, scanner, &mut found, |sink| {
            sink.scan_nothing_else();
            declared::read_text(declaration, lines, sink)
        });
        if declaration.title == reader.name() {
            found.problems.clear();
        }
        if declaration.title == reader.name() || found.all().next().is_none() {
            found.artifacts.clear();
        }
        store.absorb(found);
    }
}
