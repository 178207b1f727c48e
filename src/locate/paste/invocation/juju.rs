//! Juju's command line: which model and unit a command concerns.

use arcstr::ArcStr;

use super::words::{after_flags, outer};
use crate::facts::Scope;
use crate::parse::Command;

const PROGRAM: &str = "juju";
const VALUED: &str =
    "-m --model -u --unit --machine -a --app --application --timeout --format --container";

pub fn prints_log(command: &Command) -> bool {
    command.program == PROGRAM && command.has("debug-log")
}

pub fn model(command: &Command) -> Option<ArcStr> {
    model_flag(command).filter(|_| command.program == PROGRAM)
}

fn model_flag(command: &Command) -> Option<ArcStr> {
    command.value_of(&["-m", "--model"])?.rsplit([':', '/']).next().map(ArcStr::from)
}

/// The words of the command that this one runs on a unit or a machine.
pub fn on_unit<'a>(command: &'a Command, scope: &mut Scope) -> Option<&'a [String]> {
    let (verb, rest) = command.arguments.split_first()?;
    if command.program != PROGRAM || !matches!(verb.as_str(), "ssh" | "run" | "exec") {
        return None;
    }
    let mut inner = after_flags(rest, VALUED);
    let own = outer(rest, inner);
    let mut unit = own.value_of(&["-u", "--unit"]);
    if verb == "ssh" {
        unit = Some(inner.first()?);
        inner = after_flags(&inner[1..], "");
    } else if own.arguments.is_empty() {
        // Since Juju 3, `run` without flags runs an action.
        return None;
    }
    scope.unit = unit.filter(|unit| unit.contains('/') && !unit.contains(',')).map(ArcStr::from);
    scope.model = model_flag(&own).or(scope.model.take());
    Some(inner)
}
