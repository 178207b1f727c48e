//! Containers, with their ports, probes and environment.

use super::template::Template;
use crate::facts::Labels;
use crate::facts::kinds::workloads::{Container, ContainerPort, ContainerProbe, ContainerSetting};
use crate::parse::kubernetes::values;
use crate::parse::kubernetes::view::View;
use crate::parse::{Command, Sink};
use crate::secrets::{REDACTED, without_secret, without_secrets};

/// A longer value is a script or a file, and no setting.
const LONGEST_SETTING: usize = 2000;

impl Template<'_, '_> {
    pub fn read_container(&self, spec: View, status: View, init: bool, sink: &mut Sink) {
        let named = spec.at("name").or(status.at("name"));
        let name = named.word();
        let (state, details) = status
            .at("state")
            .entries()
            .find(|(key, _)| status.at("state").at(key).exists())
            .unzip();
        let details = details.unwrap_or(status.at("state"));
        let last =
            status.at("lastState.terminated").or(status.at("lastTerminationState.terminated"));
        let exit = status.at("state.terminated").or(last);
        let time = |view: View| view.text().and_then(values::time);
        let restarts = status.at("restartCount").parse();
        let command = command(spec);
        let amount = |path, key, read: fn(&str) -> Option<i64>| {
            let amounts = spec.at(path);
            amounts.at(key).text().map_or(amounts.is_known().then_some(0), read)
        };
        let user =
            spec.at("securityContext.runAsUser").or(self.spec.at("securityContext.runAsUser"));
        let body = Container {
            name: name.unwrap_or_default().into(),
            object: self.object.name.into(),
            object_kind: self.object.kind.into(),
            template: self.is_template,
            workload: None,
            init,
            image: spec.at("image").or(status.at("image")).shared(),
            ready: status.at("ready").parse(),
            state: state.map(str::to_ascii_lowercase).map(Into::into),
            started: time(status.at("state.running.startedAt")),
            reason: state.map(|_| details.at("reason").shared().unwrap_or_default()),
            message: details.at("message").shared(),
            restarts,
            exit_reason: exit
                .at("reason")
                .shared()
                .or((restarts == Some(0) && !exit.exists()).then(Default::default)),
            exit_code: exit.at("exitCode").parse(),
            exit_message: exit.at("message").shared(),
            exited: time(exit.at("finishedAt")),
            ran_for: time(exit.at("finishedAt"))
                .zip(time(exit.at("startedAt")))
                .map(|(end, start)| end.as_second() - start.as_second()),
            flags: command.as_deref().map(flags).map(Into::into),
            command,
            env: spec.at("env").list(variable).map(Labels::from_iter).map(Into::into),
            ports: spec.at("ports").list(|port| port.at("containerPort").parse()),
            cpu_request: amount("resources.requests", "cpu", values::thousandths),
            memory_request: amount("resources.requests", "memory", values::quantity),
            memory_limit: amount("resources.limits", "memory", values::quantity),
            requests: spec.at("resources.requests").labels().map(Into::into),
            limits: spec.at("resources.limits").labels().map(Into::into),
            run_as_user: user.shared_or(""),
            privileged: spec.at("securityContext.privileged").parse_or(false),
        };
        let words = spec.at("args").or(spec.at("command"));
        let fields = [
            ("image", spec.at("image")),
            ("ready", status.at("ready")),
            ("state", details),
            ("reason", details.at("reason")),
            ("message", details.at("message")),
            ("restarts", status.at("restartCount")),
            ("exit_reason", exit.at("reason")),
            ("exit_code", exit.at("exitCode")),
            ("command", words),
            ("flags", words),
            ("env", spec.at("env")),
            ("cpu_request", spec.at("resources.requests.cpu")),
            ("memory_request", spec.at("resources.requests.memory")),
            ("memory_limit", spec.at("resources.limits.memory")),
            ("run_as_user", user),
            ("exit_message", exit.at("message")),
        ];
        self.object.add(sink, named.or(spec).or(status), body, &fields).scope.container =
            name.map(Into::into);
        self.object.scan(sink, status.at("state.waiting.message"), name, None);
        self.object.scan(sink, exit.at("message"), name, time(exit.at("finishedAt")));
        self.read_ports(spec, sink);
        self.read_cited_settings(spec, sink);
        self.read_addresses(spec, sink);
        for probe in ["liveness", "readiness", "startup"] {
            self.read_probe(spec, probe, sink);
        }
        for source in spec.at("env").items().map(|variable| variable.at("valueFrom")) {
            self.read_reference("Secret", source.at("secretKeyRef"), "name", sink);
            self.read_reference("ConfigMap", source.at("configMapKeyRef"), "name", sink);
        }
        for source in spec.at("envFrom").items() {
            self.read_reference("Secret", source.at("secretRef"), "name", sink);
            self.read_reference("ConfigMap", source.at("configMapRef"), "name", sink);
        }
    }

    fn read_cited_settings(&self, container: View, sink: &mut Sink) {
        let is_infrastructure = |namespace: &str| {
            namespace.contains("kube-") || sink.products().names_add_on(namespace)
        };
        if !self.object.scope.namespace.as_deref().is_none_or(is_infrastructure) {
            return;
        }
        let words = container.at("command").items().chain(container.at("args").items());
        let flags = words.filter_map(|word| {
            let flag =
                word.text()?.strip_prefix("--").filter(|flag| flag.len() <= LONGEST_SETTING)?;
            let (name, value) =
                flag.split_once('=').filter(|_| !flag.contains(char::is_whitespace))?;
            Some((word, true, (name.to_owned(), without_secret(name, value))))
        });
        let variables = container
            .at("env")
            .items()
            .filter_map(|item| Some((item.at("value"), false, variable(item)?)));
        for (place, is_flag, (name, value)) in
            flags.chain(variables).filter(|(.., (_, value))| !value.contains(REDACTED))
        {
            let body = ContainerSetting {
                object: self.object.name.into(),
                object_kind: self.object.kind.into(),
                template: self.is_template,
                is_flag,
                name: name.into(),
                value: value.into(),
            };
            self.object.add(sink, place, body, &[]).scope.container =
                container.at("name").word().map(Into::into);
        }
    }

    fn read_ports(&self, container: View, sink: &mut Sink) {
        for item in container.at("ports").items() {
            let Some(port) = item.at("containerPort").parse() else { continue };
            let body = ContainerPort {
                object: self.object.name.into(),
                object_kind: self.object.kind.into(),
                template: self.is_template,
                port,
                protocol: item.at("protocol").word().unwrap_or("TCP").into(),
                name: item.at("name").shared_or(""),
                host_port: item.at("hostPort").parse_or(0),
            };
            let fact = self.object.add(sink, item.at("containerPort"), body, &[]);
            fact.scope.container = container.at("name").word().map(Into::into);
        }
    }

    fn read_probe(&self, container: View, probe: &'static str, sink: &mut Sink) {
        let settings = container.at(&format!("{probe}Probe"));
        let handlers =
            [("httpGet", "http"), ("tcpSocket", "tcp"), ("grpc", "grpc"), ("exec", "exec")];
        let Some((key, handler)) = handlers.into_iter().find(|(key, _)| settings.at(key).exists())
        else {
            return;
        };
        let (action, declared) = (settings.at(key), container.at("ports"));
        let is_secure =
            action.at("scheme").text().is_some_and(|scheme| scheme.eq_ignore_ascii_case("https"));
        let port = action.at("port").parse().or_else(|| {
            declared.item_with("name", action.at("port").text()?).at("containerPort").parse()
        });
        let seconds = |key, default: u32| settings.at(key).parse_or(default).map(i64::from);
        let deadline = || {
            seconds("periodSeconds", 10)?
                .checked_mul(seconds("failureThreshold", 3)?)?
                .checked_add(seconds("initialDelaySeconds", 0)?)
        };
        let body = ContainerProbe {
            object: self.object.name.into(),
            object_kind: self.object.kind.into(),
            template: self.is_template,
            probe,
            handler: if is_secure { "https" } else { handler },
            port,
            port_declared: port
                .filter(|_| declared.items().next().is_some())
                .map(|port: u16| declared.item_with("containerPort", &port.to_string()).exists()),
            url_path: action.at("path").shared(),
            timeout: seconds("timeoutSeconds", 1),
            deadline: deadline(),
        };
        let fact = self.object.add(sink, settings, body, &[("port", action.at("port"))]);
        fact.scope.container = container.at("name").word().map(Into::into);
    }
}

fn command(container: View) -> Option<Vec<String>> {
    let parts = [container.at("command"), container.at("args")];
    let words = parts.iter().flat_map(|part| part.items()).filter_map(View::text);
    // A secret is known by what follows it too, so the last cut comes afterwards.
    let words = words.map(|word| &word[..word.floor_char_boundary(2 * LONGEST_SETTING)]);
    let mut words = without_secrets(words);
    words.iter_mut().for_each(|word| word.truncate(word.floor_char_boundary(LONGEST_SETTING)));
    parts.iter().any(|part| part.is_known()).then_some(words)
}

/// Also those in a script that is given to a shell.
fn flags(command: &[String]) -> Labels {
    let words = command.iter().flat_map(|word| word.split_whitespace()).map(str::to_owned);
    Command { program: String::new(), arguments: words.collect() }.flags()
}

fn variable(item: View) -> Option<(String, String)> {
    let (name, value) = (item.at("name").text()?, item.at("value").text()?);
    let is_literal = !item.at("valueFrom").exists() && value.len() <= LONGEST_SETTING;
    is_literal.then(|| (name.to_owned(), without_secret(name, value)))
}
