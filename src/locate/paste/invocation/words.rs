//! Tells the flags on a command line from its operands.

use arcstr::ArcStr;

use crate::facts::Scope;
use crate::locate::paste::hints::UNNAMED_POD;
use crate::locate::paste::programs::is_listed;
use crate::parse::Command;

/// The flags of kubectl that take a value as the next word.
pub const KUBECTL_VALUED: &str = "-n --namespace -c --container --context --kubeconfig --cluster -l \
    --selector --tail --since --since-time --image --restart -s --server --target --profile -v";

/// Skips flags, and the values of those that are listed as taking one.
pub fn after_flags<'a>(mut words: &'a [String], valued: &str) -> &'a [String] {
    while let [flag, rest @ ..] = words
        && flag.starts_with('-')
    {
        words = if is_listed(valued, flag) { rest.get(1..).unwrap_or_default() } else { rest };
    }
    words
}

pub fn operands<'a>(mut words: &'a [String], valued: &str) -> Vec<&'a str> {
    let mut found = Vec::new();
    while let [operand, rest @ ..] = after_flags(words, valued) {
        found.push(operand.as_str());
        words = rest;
    }
    found
}

/// `target` is a pod, or a workload such as `ds/kube-proxy` of which kubectl picked one.
pub fn in_pod(command: &Command, target: &str, scope: &mut Scope) {
    let name = target.strip_prefix("pod/").or(target.strip_prefix("pods/")).unwrap_or(target);
    let is_name = !name.is_empty() && !name.contains(['/', '$', '<', '{']);
    scope.pod = Some(if is_name { name } else { UNNAMED_POD }.into());
    scope.namespace = command.value_of(&["-n", "--namespace"]).map(ArcStr::from);
    scope.container = command.value_of(&["-c", "--container"]).map(ArcStr::from);
}

/// The outer command without the inner one, whose flags are not its own.
pub fn outer(arguments: &[String], inner: &[String]) -> Command {
    Command { arguments: arguments[..arguments.len() - inner.len()].to_vec(), ..Command::default() }
}
