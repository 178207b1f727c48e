//! When a fact was seen, as exactly as its source says.

use std::cmp::Ordering;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::shared::Blank;

const DAY: i64 = 24 * 3600;
const LEAP_YEAR: i64 = 366 * DAY;
/// Without a year, a longer step back is likelier a step forward into the next year.
const LONGEST_STEP_BACK: i64 = 90 * DAY;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Moment {
    At(Timestamp),
    /// A date and time without a zone.
    Local(DateTime),
    /// klog and syslog give no year. It is held as 2000, which has a 29 February.
    Yearless(DateTime),
    /// Seconds before the command ran, as in kubectl's `AGE`.
    Ago(i64),
    /// Seconds since the kernel started, as in `dmesg`.
    Uptime(i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seen {
    /// How many lines were folded into the fact.
    pub count: u64,
    pub first: Option<Moment>,
    pub last: Option<Moment>,
    /// Seconds from `last` to the capture, once `derive` knows both.
    pub age: Option<i64>,
}

impl Seen {
    pub const fn once(moment: Option<Moment>) -> Self {
        Self { count: 1, first: moment, last: moment, age: None }
    }
}

impl Blank for Seen {
    const BLANK: &Self = &Self::once(None);
}

impl Default for Seen {
    fn default() -> Self {
        Self::once(None)
    }
}

impl Seen {
    /// Counts one more line, and says whether it is the latest so far.
    pub fn include(&mut self, moment: Option<Moment>) -> bool {
        self.count += 1;
        let Some(moment) = moment else { return true };
        let is_late = self.last.is_none_or(|last| !moment.is_before(last));
        if is_late {
            self.last = Some(moment);
        }
        if self.first.is_none_or(|first| !is_late && moment.is_before(first)) {
            self.first = Some(moment);
        }
        is_late
    }
}

impl Moment {
    /// Whether a line with this time was written before another of the same log, wherever the two
    /// stand: logs are read backwards, and rotated ones joined in any order.
    pub fn is_before(self, other: Self) -> bool {
        match (self, self.since(other)) {
            // The kernel's clock starts again at each boot.
            (Self::Uptime(_), _) | (_, None) => false,
            (Self::Yearless(_), Some(seconds)) => (-LONGEST_STEP_BACK..0).contains(&seconds),
            (_, Some(seconds)) => seconds < 0,
        }
    }

    /// How two lines of one log follow each other by their times. Equal where those do not tell.
    pub fn order_in_log(one: Option<Self>, other: Option<Self>) -> Ordering {
        match one.zip(other) {
            Some((one, other)) if one.is_before(other) => Ordering::Less,
            Some((one, other)) if other.is_before(one) => Ordering::Greater,
            _ => Ordering::Equal,
        }
    }

    /// A zoneless time read as UTC. One without a year gets the latest that keeps it before `now`, with
    /// a day to spare for the zone.
    pub fn wall_time(self, now: i64) -> Option<i64> {
        let seconds = |time: DateTime| Some(Offset::UTC.to_timestamp(time).ok()?.as_second());
        match self {
            Self::Local(time) => seconds(time),
            Self::Yearless(time) => {
                let year = Offset::UTC.to_datetime(Timestamp::from_second(now + DAY).ok()?).year();
                // 29 February may lie several years back.
                (year - 8..=year)
                    .rev()
                    .filter_map(|year| seconds(time.with().year(year).build().ok()?))
                    .find(|time| *time <= now + DAY)
            }
            Self::At(_) | Self::Ago(_) | Self::Uptime(_) => None,
        }
    }

    /// Seconds from `earlier` to this moment, if both were read off the same kind of clock.
    /// Yearless moments are taken to lie within half a year of each other.
    pub fn since(self, earlier: Self) -> Option<i64> {
        match (self, earlier) {
            (Self::At(a), Self::At(b)) => Some(a.as_second() - b.as_second()),
            (Self::Local(a), Self::Local(b)) => Some(a.duration_since(b).as_secs()),
            (Self::Yearless(a), Self::Yearless(b)) => {
                let seconds = a.duration_since(b).as_secs();
                Some((seconds + LEAP_YEAR / 2).rem_euclid(LEAP_YEAR) - LEAP_YEAR / 2)
            }
            (Self::Ago(a), Self::Ago(b)) => b.checked_sub(a),
            (Self::Uptime(a), Self::Uptime(b)) => a.checked_sub(b),
            _ => None,
        }
    }
}
