//! Runs a computation once for every combination of answers to the questions that it asks.

use crate::facts::Span;

/// Something that the evidence does not settle.
#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub node: String,
    pub reason: String,
    pub evidence: Option<Span>,
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub taken: usize,
    of: usize,
    /// `None` where every answer really happens, as among a Service's backends.
    pub doubt: Option<Doubt>,
}

#[derive(Default)]
pub struct Choices {
    script: Vec<usize>,
    made: Vec<Choice>,
}

impl Choices {
    /// A number below `of`. The first run gets 0, so that should be the likeliest answer.
    pub fn choose(&mut self, of: usize, doubt: Option<Doubt>) -> usize {
        if of < 2 {
            return 0;
        }
        let taken = self.script.get(self.made.len()).copied().unwrap_or(0);
        self.made.push(Choice { taken, of, doubt });
        taken
    }

    pub fn so_far(&self) -> Vec<usize> {
        self.made.iter().map(|choice| choice.taken).collect()
    }
}

pub struct Runs<T> {
    /// In depth-first order.
    pub results: Vec<(Vec<Choice>, T)>,
    /// False if the limit cut the search short.
    pub exhaustive: bool,
}

pub fn explore<T>(limit: usize, mut run: impl FnMut(&mut Choices) -> T) -> Runs<T> {
    let mut results = Vec::new();
    let mut script = Vec::new();
    loop {
        let mut choices = Choices { script, made: Vec::new() };
        let result = run(&mut choices);
        let open = choices.made.iter().rposition(|choice| choice.taken + 1 < choice.of);
        script = choices.so_far();
        results.push((choices.made, result));
        match open {
            Some(last) if results.len() < limit => {
                script.truncate(last + 1);
                script[last] += 1;
            }
            _ => return Runs { results, exhaustive: open.is_none() },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_questions_may_depend_on_earlier_answers() {
        let run = |choices: &mut Choices| match choices.choose(2, None) {
            0 => choices.choose(3, None),
            _ => 9,
        };
        let runs = explore(10, run);
        let results: Vec<_> = runs.results.iter().map(|(_, result)| *result).collect();
        assert_eq!((results, runs.exhaustive), (vec![0, 1, 2, 9], true));
        assert!(!explore(3, run).exhaustive);
    }
}
