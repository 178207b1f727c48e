//! Turns each source's times into UTC, and keeps track of what had to be guessed for that.

use arcstr::ArcStr;
use foldhash::HashMap;

use super::Calendar;
use crate::facts::kinds::host::Clock;
use crate::facts::kinds::log::{LogClock, LogStream};
use crate::facts::{Fact, Moment, Seen, Span, Store, Value};

/// syslog dates a boot by its own start, which may be this many seconds later.
const SYSLOG_DELAY: i64 = 90;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Guess(u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant {
    /// Since 1970.
    pub seconds: i64,
    pub guess: Guess,
}

impl Guess {
    const YEAR: Self = Self(1);
    const ZONE: Self = Self(2);
    const AGE: Self = Self(4);
    const BOOT: Self = Self(8);

    /// Each name, with what it means for a reader.
    pub const ALL: [(&str, &str); 4] = [
        ("year", "the year is guessed"),
        ("zone", "the zone is guessed"),
        ("age", "the time is worked out from a rounded age"),
        ("boot", "the time is counted from the node's last boot"),
    ];

    pub fn names(self) -> Vec<String> {
        let own = (0..).zip(Self::ALL).filter(|(bit, _)| self.0 >> bit & 1 == 1);
        own.map(|(_, (name, _))| name.to_owned()).collect()
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    fn and(self, other: Self, holds: bool) -> Self {
        if holds { Self(self.0 | other.0) } else { self }
    }
}

type Node<'a> = Option<&'a ArcStr>;

pub struct Clocks<'a> {
    pub calendar: Calendar,
    /// The streams of each file, by their first lines.
    logs: HashMap<&'a str, Vec<(&'a LogStream, &'a Fact)>>,
    /// Seconds east of UTC.
    zones: HashMap<Node<'a>, i64>,
    boots: HashMap<Node<'a>, Instant>,
}

/// How the times of one log are read.
#[derive(Debug, Clone, Copy)]
pub struct Dial {
    clock: LogClock,
    now: i64,
    boot: Option<Instant>,
}

impl Dial {
    pub fn read(self, moment: Moment) -> Option<Instant> {
        let (seconds, guess) = match moment {
            Moment::At(time) => (time.as_second(), Guess::default()),
            Moment::Ago(age) => (self.now.checked_sub(age)?, Guess::AGE),
            Moment::Uptime(up) => {
                (self.boot?.seconds.checked_add(up)?, self.boot?.guess.and(Guess::BOOT, true))
            }
            Moment::Local(_) | Moment::Yearless(_) => {
                let wall = moment.wall_time(self.clock.capture.unwrap_or(self.now))?;
                let guess =
                    Guess::default().and(Guess::YEAR, matches!(moment, Moment::Yearless(_)));
                (
                    wall - self.clock.zone.unwrap_or(0),
                    guess.and(Guess::ZONE, !self.clock.is_zone_shown),
                )
            }
        };
        Some(Instant { seconds, guess })
    }
}

impl<'a> Clocks<'a> {
    pub fn new(store: &'a Store) -> Self {
        let mut logs: HashMap<&str, Vec<_>> = HashMap::default();
        for (stream, fact) in store.each::<LogStream>() {
            logs.entry(&fact.span.path)
                .or_insert_with(|| Vec::with_capacity(1))
                .push((stream, fact));
        }
        logs.values_mut().for_each(|own| own.sort_by_key(|(stream, _)| stream.first_line));
        let zones = store.each::<Clock>().filter(|(clock, _)| !clock.utc_by_request);
        let zones =
            zones.filter_map(|(clock, fact)| Some((fact.scope.node.as_ref(), clock.utc_offset?)));
        Self {
            calendar: Calendar::new(store),
            logs,
            zones: zones.collect(),
            boots: HashMap::default(),
        }
    }

    /// The kernel's own times count from the last of these.
    pub fn count_from(&mut self, boots: impl Iterator<Item = (&'a Fact, Instant)>) {
        let mut boots: Vec<_> = boots.collect();
        boots.sort_by_key(|(_, at)| *at);
        for (fact, at) in boots {
            let latest = self.boots.entry(fact.scope.node.as_ref()).or_insert(at);
            *latest = if at.seconds > latest.seconds + SYSLOG_DELAY { at } else { *latest };
        }
    }

    pub fn of_stream(&self, stream: &LogStream, fact: &Fact) -> Dial {
        let boot = self.boots.get(&fact.scope.node.as_ref()).copied();
        Dial { clock: stream.clock.0, now: self.calendar.now, boot }
    }

    /// When a fact was first and last seen.
    pub fn seen(&self, fact: &Fact) -> Option<[Instant; 2]> {
        self.place(&fact.span, fact.scope.node.as_ref(), *fact.seen)
    }

    pub fn place(&self, span: &Span, node: Node, seen: Seen) -> Option<[Instant; 2]> {
        let dial = self.dial(span, node, seen.last?);
        let last = dial.read(seen.last?)?;
        let first = seen.first.and_then(|own| dial.read(own));
        Some([first.filter(|own| own.seconds <= last.seconds).unwrap_or(last), last])
    }

    /// A time, a date as text on the node's own clock, or seconds before the capture.
    pub fn field(&self, fact: &Fact, name: &str) -> Option<Instant> {
        let moment = match fact.field(name) {
            Value::Time(time) => Moment::At(time),
            Value::Int(age) => Moment::Ago(age),
            Value::Text(text) => {
                (text.parse().map(Moment::At)).or_else(|_| text.parse().map(Moment::Local)).ok()?
            }
            _ => return None,
        };
        self.of_machine(fact.scope.node.as_ref()).read(moment)
    }

    fn dial(&self, span: &Span, node: Node, moment: Moment) -> Dial {
        let in_log = || {
            let streams =
                self.logs.get(&*span.path).filter(|_| !matches!(moment, Moment::At(_)))?;
            let begun = &streams[..streams.partition_point(|(own, _)| own.first_line <= span.line)];
            let mut holding = begun.iter().rev().filter(|(_, fact)| span.line <= fact.span.line);
            let own = holding.clone().find(|(_, fact)| fact.scope.node.as_ref() == node);
            own.or_else(|| holding.next()).map(|(stream, fact)| self.of_stream(stream, fact))
        };
        in_log().unwrap_or_else(|| self.of_machine(node))
    }

    pub fn of_machine(&self, node: Node) -> Dial {
        let zone = self.zones.get(&node).copied();
        let clock = LogClock { zone, is_zone_shown: zone.is_some(), capture: None };
        Dial { clock, now: self.calendar.now, boot: self.boots.get(&node).copied() }
    }
}
