//! Finds the shell prompt and the command on a line.

use super::programs::{base_name, is_command, is_known};
use super::{opening, prose};

/// No command line is longer, even a control plane component's.
const LONGEST_COMMAND: usize = 16 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TypedLine<'a> {
    /// `None` for a known command that stands alone.
    pub prompt: Option<Prompt<'a>>,
    /// Empty at an idle prompt.
    pub command: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prompt<'a> {
    Host(&'a str),
    /// `/ #` or `bash-5.1#`: a shell without a profile, as images have.
    Plain,
    /// `$`, `#`, `❯` and the like.
    Sign(char),
}

pub fn typed(line: &str) -> Option<TypedLine<'_>> {
    if line.len() > LONGEST_COMMAND {
        return None;
    }
    let line = line.trim().trim_start_matches("^C");
    match prompted(without_prefix(line)) {
        Some((prompt, command)) => {
            Some(TypedLine { prompt: Some(prompt), command: command.trim().trim_end_matches("^C") })
        }
        None => is_command(opening(line))
            .then(|| TypedLine { prompt: None, command: line.trim_end_matches([':', ' ']) }),
    }
}

/// Takes off `(venv) ` and `[12:30:01] `.
fn without_prefix(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(' ') else { return line };
    let is_environment = first.starts_with('(') && first.ends_with(')');
    let is_clock = first.starts_with('[')
        && first.ends_with(']')
        && first.contains(':')
        && first.bytes().all(|byte| b"[]:0123456789".contains(&byte));
    if is_environment || is_clock { rest } else { line }
}

fn prompted(line: &str) -> Option<(Prompt<'_>, &str)> {
    if let Some(rest) = line.strip_prefix(['➜', '❯', '→', 'λ', '»', '›']) {
        // Some themes put the folder and the branch after the arrow.
        let starts = rest.match_indices(' ').map(|(at, _)| rest[at..].trim_start()).take(8);
        let command = starts.into_iter().find(|text| starts_with_program(text));
        let is_prompt = command.is_some() || line.starts_with(['➜', '❯']);
        return is_prompt.then(|| (Prompt::Sign('❯'), command.unwrap_or(rest)));
    }
    let head = &line[..line.floor_char_boundary(200)];
    let (at, sign) = head.char_indices().find(|(_, c)| "$#%>".contains(*c))?;
    let (before, command) = (line[..at].trim_end(), &line[at + 1..]);
    let is_spaced = command.is_empty() || command.starts_with(' ');
    if sign == '>' && (before.starts_with("PS ") || before.get(1..3) == Some(":\\")) {
        return Some((Prompt::Sign('>'), command));
    }
    if before.is_empty() || before == "└─" {
        let is_sure = match sign {
            '$' if is_spaced => !command.trim_start().starts_with(|c: char| c.is_ascii_digit()),
            _ => {
                let command = command.trim_start();
                is_command(command)
                    || (!command.contains(' ')
                        && is_known(command)
                        && !command.starts_with(['k', 'e']))
            }
        };
        return is_sure.then_some((Prompt::Sign(sign), command));
    }
    if let Some(host) = user_at_host(before) {
        let is_sure = matches!(sign, '$' | '#') && is_spaced || starts_with_program(command);
        return is_sure.then_some((Prompt::Host(host), command));
    }
    if !is_spaced || sign == '>' && !before.contains(":~") {
        return None;
    }
    let is_idle = command.is_empty();
    let is_shell = ["bash-", "sh-", "-bash-"].iter().any(|shell| before.starts_with(shell));
    let prompt = match before.split_once(':') {
        _ if before.contains(' ') => return None,
        Some((host, folder))
            if is_host(host) && folder.starts_with(['~', '/']) && !folder.starts_with("//") =>
        {
            Prompt::Host(host)
        }
        _ if before == "/" || is_shell => Prompt::Plain,
        // A comment after a path or a word looks the same.
        _ if !(starts_with_program(command) && !prose::is_prose(command.trim_start())
            || is_idle && before == "~") =>
        {
            return None;
        }
        _ if before.starts_with('/') && sign == '#' => Prompt::Plain,
        _ if before.starts_with(['~', '/']) => Prompt::Sign(sign),
        _ if before.len() == at && is_host(before) => Prompt::Host(before),
        _ if before.starts_with('[') && before.ends_with(']') => Prompt::Sign(sign),
        _ => return None,
    };
    Some((prompt, command))
}

/// The host in `ops@oak:~`, `[ops@oak tmp]` or `ops@oak ~ (main)`.
fn user_at_host(prompt: &str) -> Option<&str> {
    let (user, rest) = prompt.trim_start_matches('[').split_once('@')?;
    let (host, folder) = rest.split_at(rest.find([':', ' ', ']']).unwrap_or(rest.len()));
    let is_folder = folder.split_whitespace().count() <= 3 && !folder.starts_with(": ")
        || folder.starts_with(": ~");
    (is_host(user) && is_host(host) && is_folder).then_some(host)
}

fn is_host(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
}

fn starts_with_program(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| is_known(base_name(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prompts_of_every_shell_are_cut_off() {
        for (prompt, expected) in [
            ("ops@oak:~$ ", Prompt::Host("oak")),
            ("root@oak:/etc/cni#", Prompt::Host("oak")),
            ("[root@oak net.d]# ", Prompt::Host("oak")),
            ("oak:~ # ", Prompt::Host("oak")),
            ("core@oak ~ $ ", Prompt::Host("oak")),
            ("ops@oak infra % ", Prompt::Host("oak")),
            ("(venv) ops@oak:~/kubespray$ ", Prompt::Host("oak")),
            ("oak$ ", Prompt::Host("oak")),
            ("/ # ", Prompt::Plain),
            ("bash-5.1# ", Prompt::Plain),
            ("    $ ", Prompt::Sign('$')),
            ("~$ ", Prompt::Sign('$')),
            ("#", Prompt::Sign('#')),
            ("➜  infra git:(main) ✗ ", Prompt::Sign('❯')),
            ("PS C:\\Users\\ops> ", Prompt::Sign('>')),
        ] {
            let line = format!("{prompt}ip route");
            let wanted = TypedLine { prompt: Some(expected), command: "ip route" };
            assert_eq!(typed(&line), Some(wanted), "{line}");
        }
    }

    #[test]
    fn headings_comments_and_output_are_no_prompts() {
        for line in [
            "# Generated by iptables-save v1.8.7",
            "# kubectl get nodes shows nothing",
            "## juju status",
            "Address: 10.3.0.10#53",
            "4: cali1a2b@if3: <BROADCAST,UP> mtu 1440",
            "/dev/sda1 20G 19G 1G 95% /",
            "ops@example.org wrote: see #12",
            "https://example.org/page# anchor",
        ] {
            assert_eq!(typed(line), None, "{line}");
        }
    }
}
