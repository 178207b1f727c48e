//! Arguments in, an exit code out.

use std::process::ExitCode;

use crate::input::{Input, Limits};
use crate::parse::Scanner;

pub fn main() -> ExitCode {
    let inputs: Vec<Input> =
        std::env::args().skip(2).map(|path| Input::Path(path.into())).collect();
    let Ok(mut store) =
        crate::locate::gather(&inputs, &Limits::default(), &Scanner::new(Vec::new()))
    else {
        return ExitCode::from(2);
    };
    crate::derive::derive(&mut store);
    store.all().for_each(|fact| {
        println!("{}:{} {:?} {:?}", fact.span.path, fact.span.line, fact.body, fact.scope)
    });
    println!("{:?}\n{:?}\n{:?}", store.artifacts, store.coverage, store.problems);
    ExitCode::SUCCESS
}
