//! Which declarations could want a command's output. Every file of a bundle is asked after, and nearly
//! all are turned away here.

use foldhash::HashMap;

use super::Declaration;

#[derive(Debug, Default)]
pub struct Askers {
    by_program: HashMap<Box<str>, Vec<usize>>,
    /// Those whose program has a wildcard, and those that ask clients for objects.
    of_any_program: Vec<usize>,
    /// The fixed texts of wanted paths, by their first folder.
    by_folder: HashMap<Box<str>, Vec<Texts>>,
    in_any_folder: Vec<Texts>,
}

#[derive(Debug)]
struct Texts {
    start: Box<str>,
    longest: Box<str>,
    end: Box<str>,
    place: usize,
}

impl Askers {
    pub fn new(declarations: &[Declaration]) -> Self {
        let mut askers = Self::default();
        for (place, from) in declarations.iter().map(|own| &own.spec.from).enumerate() {
            for program in from.programs() {
                match program.contains(['*', '{', '(']) {
                    true => askers.of_any_program.push(place),
                    false => askers.by_program.entry(program.into()).or_default().push(place),
                }
            }
            askers.of_any_program.extend((!from.clients.is_empty()).then_some(place));
            for [start, longest, end] in from.fixed_texts() {
                let list = match start.split_once('/') {
                    Some((folder, _)) => askers.by_folder.entry(folder.into()).or_default(),
                    None => &mut askers.in_any_folder,
                };
                list.push(Texts {
                    start: start.into(),
                    longest: longest.into(),
                    end: end.into(),
                    place,
                });
            }
        }
        askers
    }

    /// Their places, in order.
    pub fn of(&self, program: &str, arguments: &[String]) -> Vec<usize> {
        let mut places = self.by_program.get(program).cloned().unwrap_or_default();
        match arguments.last().filter(|_| program == "cat") {
            Some(path) => places.extend(self.of_file(path.trim_start_matches('/'))),
            None => places.extend(&self.of_any_program),
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    fn of_file(&self, path: &str) -> impl Iterator<Item = usize> {
        let rooted = path.split_once('/').and_then(|(folder, _)| self.by_folder.get(folder));
        // Most differ in their last byte, which is quicker to see than calling for a comparison.
        let fitting = rooted.into_iter().flatten().chain(&self.in_any_folder).filter(move |own| {
            own.end.bytes().rev().eq(path.bytes().rev().take(own.end.len()))
                && path.starts_with(&*own.start)
                && path.contains(&*own.longest)
        });
        fitting.map(|own| own.place)
    }
}
