//! Headers that programs write themselves, through their logging libraries.

use super::cursor::Cursor;
use super::{Frame, Severity, stamp};

/// `E0211 19:15:13.064525   77707 node.go:152]`
pub fn klog<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    let severity = Severity::of_letter(cursor.one_of(b"IWEF")?)?;
    let stamp = stamp::klog(cursor)?;
    cursor.blanks()?;
    let padding_end = frame.offset(cursor);
    cursor.attempt(|pid| pid.digits().and_then(|_| pid.blanks()));
    cursor.take_while(|byte| byte > b' ' && byte != b']')?;
    cursor.tag("]")?;
    frame.date(stamp);
    frame.severity = Some(severity);
    frame.padding_end = padding_end;
    // A structured message is quoted.
    let mut quoted = *cursor;
    if quoted.tag(" \"").is_some() {
        frame.add_start(&quoted);
    }
    Some(())
}

/// `time="…" level=error msg="`, from logrus, slog and go-kit.
pub fn logfmt<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    let stamp = cursor.attempt(logfmt_time);
    cursor.attempt(logfmt_caller);
    let severity = cursor.attempt(|field| {
        field.tag("level=")?;
        let severity = Severity::named(field.word()?);
        field.blanks();
        severity
    });
    let stamp = stamp.or_else(|| cursor.attempt(logfmt_time));
    if stamp.is_none() && severity.is_none() {
        return None;
    }
    cursor.attempt(logfmt_caller);
    frame.stamp = frame.stamp.or(stamp);
    frame.severity = severity.or(frame.severity);
    if cursor.tag("msg=").is_some() {
        cursor.tag("\"");
    }
    Some(())
}

fn logfmt_time(cursor: &mut Cursor) -> Option<stamp::Stamp> {
    cursor.tag("time=").or_else(|| cursor.tag("ts="))?;
    cursor.tag("\"");
    let stamp = stamp::dated(cursor)?;
    cursor.tag("\"");
    cursor.blanks().map(|()| stamp)
}

fn logfmt_caller(cursor: &mut Cursor) -> Option<()> {
    cursor.tag("caller=").or_else(|| cursor.tag("source="))?;
    cursor.word()?;
    cursor.blanks()
}

/// `ERRO[0005]` or `ERRO[2022-02-11T19:15:13Z]`, from logrus on a terminal.
pub fn logrus_terminal<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    let (name, rest) = cursor.rest.split_at_checked(4)?;
    cursor.rest = rest;
    cursor.tag("[")?;
    let severity = Severity::named(name)?;
    let stamp = cursor.attempt(stamp::dated);
    cursor.digits();
    cursor.tag("]")?;
    frame.stamp = frame.stamp.or(stamp);
    frame.severity = Some(severity);
    Some(())
}

/// A JSON record from zap, logrus or klog. The first field of each name counts.
pub fn json<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    cursor.tag("{\"")?;
    let record = cursor.rest;
    let (mut stamp, mut severity, mut message) = (None, None, None);
    let (mut has_caller, mut has_verbosity) = (false, false);
    for colon in memchr::memchr_iter(b':', record) {
        let Some(before) = record[..colon].strip_suffix(b"\"") else { continue };
        let key = &before[memchr::memrchr(b'"', before).map_or(0, |quote| quote + 1)..];
        let mut value = Cursor::new(&record[colon + 1..]);
        value.blanks();
        value.tag("\"");
        match key {
            b"level" | b"severity" if severity.is_none() => {
                severity =
                    value.take_while(|byte| byte.is_ascii_alphabetic()).and_then(Severity::named);
            }
            b"ts" | b"time" | b"timestamp" if stamp.is_none() => {
                stamp = value.attempt(stamp::dated).or_else(|| stamp::epoch(&mut value));
            }
            b"msg" | b"message" if message.is_none() => message = Some(value),
            b"caller" => has_caller = true,
            b"v" => has_verbosity = true,
            _ => {}
        }
        if stamp.is_some() && severity.is_some() && message.is_some() {
            break;
        }
    }
    // klog names no level: only its errors lack a verbosity.
    if severity.is_none() && has_caller && matches!(stamp, Some(stamp::Stamp::Epoch(_))) {
        severity = Some(if has_verbosity { Severity::Routine } else { Severity::Error });
    }
    if stamp.is_none() && severity.is_none() {
        return None;
    }
    *cursor = message?;
    frame.stamp = frame.stamp.or(stamp);
    frame.severity = severity.or(frame.severity);
    Some(())
}

/// `bird:`, as it writes to a terminal.
pub fn bird<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    cursor.tag("bird: ").or_else(|| cursor.tag("bird6: "))?;
    frame.written_by(b"bird");
    Some(())
}

/// CoreDNS's `[ERROR]`, BIRD's `<ERR>`, and Calico's `[ERROR][62] felix/daemon.go 491:`.
pub fn bracketed_level<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    cursor.one_of(b"[<")?;
    let name = cursor.take_while(|byte| byte.is_ascii_alphabetic())?;
    // Markup and prose have `<error>` and `[info]` too.
    if !frame.framed && !name.iter().all(u8::is_ascii_uppercase) {
        return None;
    }
    let severity = Severity::named(name)?;
    cursor.one_of(b"]>")?;
    frame.severity = Some(severity);
    if cursor.rest.starts_with(b" plugin/") {
        frame.written_by(b"coredns");
    } else if let Some(file) = cursor.attempt(calico_source)
        && let Some(slash) = memchr::memchr(b'/', file)
    {
        frame.written_by(&file[..slash]);
    }
    Some(())
}

fn calico_source<'a>(cursor: &mut Cursor<'a>) -> Option<&'a [u8]> {
    process_id(cursor)?;
    cursor.blanks()?;
    let file = cursor.word()?;
    cursor.blanks()?;
    cursor.digits()?;
    cursor.tag(":").map(|()| file)
}

/// `[812]`
#[inline(always)]
pub fn process_id(cursor: &mut Cursor) -> Option<()> {
    cursor.tag("[")?;
    cursor.digits()?;
    cursor.tag("]")
}

/// What follows the time in capnslog (`E | rafthttp:`), in zap's console form (`warn raft/log.go:71`)
/// and in Juju's logs (`ERROR juju.worker.uniter agent.go:31`).
pub fn bare_level<'a>(cursor: &mut Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
    let name = cursor.take_while(|byte| byte.is_ascii_alphabetic())?;
    if let [letter] = name {
        cursor.tag(" | ")?;
        frame.severity = Some(Severity::of_letter(*letter)?);
        frame.add_start(cursor);
        cursor.attempt(|package| package.word().filter(|word| word.ends_with(b":")));
        return Some(());
    }
    let severity = Severity::named(name)?;
    cursor.tag(":");
    cursor.blanks()?;
    let mut after_module = *cursor;
    let module = after_module.word().unwrap_or_default();
    after_module.blanks();
    let after_source = [*cursor, after_module].into_iter().find_map(|mut place| {
        source_file(&mut place)?;
        Some(place)
    });
    // In lower case and with no source file, the word belongs to the message.
    if after_source.is_none() && !name.iter().all(u8::is_ascii_uppercase) {
        return None;
    }
    frame.severity = Some(severity);
    frame.add_start(cursor);
    if let Some(unit) = module.strip_prefix(b"unit.") {
        frame.speaker.unit = unit.split(|byte| *byte == b'.').next();
    }
    match after_source {
        Some(place) => *cursor = place,
        None if module.iter().any(|byte| matches!(byte, b'.' | b'-')) => {
            frame.add_start(&after_module);
        }
        None => {}
    }
    Some(())
}

/// `agent.go:31`
fn source_file(cursor: &mut Cursor) -> Option<()> {
    let file = cursor.take_while(|byte| byte > b' ' && byte != b':')?;
    cursor.tag(":")?;
    cursor.digits()?;
    (file.ends_with(b".go") || file.ends_with(b".py")).then_some(())
}
