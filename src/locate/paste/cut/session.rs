//! Follows a transcript into the shells that it opens in pods and on other machines, and back out.

use crate::facts::Scope;
use crate::locate::paste::hints::{self, UNNAMED_POD};
use crate::locate::paste::invocation::{Effect, Invocation};
use crate::locate::paste::prompt::Prompt;

#[derive(Default)]
pub struct Session<'a> {
    shell: Option<Shell<'a>>,
}

struct Shell<'a> {
    scope: Scope,
    /// The prompt at which it was opened.
    outer: Option<Prompt<'a>>,
    /// Its own prompt, once seen.
    inner: Option<Prompt<'a>>,
    /// Prose came after it was opened, so the next command may be from anywhere.
    interrupted: bool,
}

impl<'a> Session<'a> {
    /// Where a command at this prompt ran. `caption` is where the text above says that it did.
    pub fn scope_at(
        &mut self,
        prompt: Option<Prompt<'a>>,
        caption: Option<&Scope>,
        base: &Scope,
    ) -> Scope {
        self.shell.take_if(|shell| !shell.shows(prompt));
        if let Some(shell) = &mut self.shell {
            shell.inner = prompt;
            if shell.scope.pod.is_some() {
                return shell.scope.clone();
            }
        }
        let remote = self.shell.as_ref().map(|shell| &shell.scope);
        match prompt {
            Some(Prompt::Host(host)) if caption.is_some_and(|place| place.pod != base.pod) => {
                hints::in_pod(host, base)
            }
            Some(Prompt::Host(host)) => hints::on_host(host, remote.unwrap_or(base)),
            Some(Prompt::Plain) if remote.is_none() => hints::in_pod(UNNAMED_POD, base),
            _ => remote.or(caption).unwrap_or(base).clone(),
        }
    }

    pub fn interrupt(&mut self) {
        if let Some(shell) = &mut self.shell {
            shell.interrupted = true;
        }
    }

    pub fn note(&mut self, prompt: Option<Prompt<'a>>, commands: &[Invocation]) {
        for invocation in commands {
            if invocation.effect == Effect::OpensShell {
                self.shell = Some(Shell {
                    scope: invocation.scope.clone(),
                    outer: prompt,
                    inner: None,
                    interrupted: false,
                });
            } else if matches!(invocation.command.program.as_str(), "exit" | "logout" | "kubectl") {
                self.shell = None;
            }
        }
    }
}

impl Shell<'_> {
    fn shows(&self, prompt: Option<Prompt>) -> bool {
        match (self.inner, prompt) {
            (Some(inner), _) => {
                prompt == Some(inner) && !(self.interrupted && prompt == self.outer)
            }
            (None, Some(Prompt::Plain)) => true,
            (None, Some(Prompt::Host(host))) if self.scope.pod.as_deref() == Some(host) => true,
            (None, Some(Prompt::Host(_))) => prompt != self.outer && !self.interrupted,
            (None, _) => !self.interrupted,
        }
    }
}
