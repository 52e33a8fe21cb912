//! Writes a time, given in milliseconds since the epoch, as UTC.

use chrono::{DateTime, Datelike, Timelike};

/// `2026-05-04`, unless the time is out of all reason.
pub fn day(time: i64) -> Option<String> {
    Some(DateTime::from_timestamp_millis(time)?.date_naive().to_string())
}

/// The day as seen from `now`: none if it is the same, and `05-04` if the year is.
pub fn other_day(time: i64, now: i64) -> Option<String> {
    let [day, today] = [time, now].map(|time| Some(DateTime::from_timestamp_millis(time)?.date_naive()));
    let (day, today) = day.zip(today).filter(|(day, today)| day != today)?;
    Some(if day.year() == today.year() {
        format!("{:02}-{:02}", day.month(), day.day())
    } else {
        day.to_string()
    })
}

/// `2026-05-04 09:12`.
pub fn minute(time: i64) -> String {
    let time = DateTime::from_timestamp_millis(time).unwrap_or_default().naive_utc();
    format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute())
}

/// `Mon 2026-05-04`.
pub fn weekday_and_day(time: i64) -> Option<String> {
    let date = DateTime::from_timestamp_millis(time)?.date_naive();
    Some(format!("{} {date}", date.weekday()))
}
