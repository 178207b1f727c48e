//! Commands that print a log, and whose log it is.

use arcstr::ArcStr;

use super::juju;
use super::words::{KUBECTL_VALUED, in_pod, operands};
use crate::facts::{Products, Scope};
use crate::locate::paste::hints::{self, UNNAMED_POD};
use crate::locate::paste::programs::{base_name, runs_containers};
use crate::parse::Command;

/// If a command prints a log, says so and notes whose log it is.
pub fn describe_log(products: &Products, command: &Command, scope: &mut Scope) -> bool {
    match command.program.as_str() {
        "kubectl" => {
            let words = operands(&command.arguments, KUBECTL_VALUED);
            let ["logs" | "log", names @ ..] = words.as_slice() else { return false };
            let target = names.first().copied().unwrap_or_default();
            in_pod(command, target, scope);
            scope.pod.take_if(|pod| &**pod == UNNAMED_POD);
            scope.container = scope.container.take().or(names.get(1).map(|name| (*name).into()));
            let selected =
                command.value_of(&["-l", "--selector"]).and_then(|l| l.rsplit('=').next());
            let names = [scope.container.as_deref(), Some(base_name(target)), selected];
            scope.component = names
                .into_iter()
                .flatten()
                .find_map(|name| products.component(name))
                .map(ArcStr::from);
        }
        "journalctl" => {
            let ends_in_u = |word: &String| {
                word.starts_with('-') && !word.starts_with("--") && word.ends_with('u')
            };
            let units: Vec<_> =
                command.arguments.windows(2).filter(|pair| ends_in_u(&pair[0])).collect();
            let unit = match units[..] {
                [pair] => Some(pair[1].as_str()),
                _ => command.value_of(&["--unit"]).or(command.has("-k").then_some("kernel")),
            };
            scope.component = unit.map(|unit| {
                let name = unit.trim_end_matches(".service");
                let name = name.rsplit("daemon-").next().unwrap_or(name);
                products.component(name).unwrap_or(name).into()
            });
        }
        "dmesg" => scope.component = Some("kernel".into()),
        program if runs_containers(products, program) && command.has("logs") => {
            let name = command.operands().last().unwrap_or_default();
            scope.component = products.component(name.trim_start_matches("k8s_")).map(ArcStr::from);
        }
        _ if juju::prints_log(command) => {}
        _ => {
            return command
                .file()
                .is_some_and(|path| hints::describe_log_file(products, path, scope));
        }
    }
    true
}
