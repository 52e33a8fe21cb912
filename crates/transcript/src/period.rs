//! The stretch of time that a question names, in English, Portuguese or Chinese. Times are on the asker's clock.

use std::ops::Range;

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveTime};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// The names that are no other word too. `May` and `March` are known by their capital.
const MONTHS: [&str; 12] = [
    "january janeiro 一月",
    "february fevereiro 二月",
    "March março 三月",
    "april abril 四月",
    "May maio 五月",
    "june junho 六月",
    "july julho 七月",
    "august agosto 八月",
    "september setembro 九月",
    "october outubro 十月",
    "november novembro 十一月",
    "december dezembro 十二月",
];
/// Phrases, and how many days back each begins and ends. A week is taken loosely, as people do.
const RECENT: [(&[&str], i64, i64); 4] = [
    (&["today", "this morning", "hoje", "今天"], 0, 0),
    (&["yesterday", "last night", "ontem", "昨天"], 1, 1),
    (&["this week", "esta semana", "essa semana", "这周", "本周"], 6, 0),
    (&["last week", "semana passada", "上周", "上星期", "上个星期"], 14, 1),
];
const LAST_MONTH: [&str; 3] = ["last month", "mês passado", "上个月"];

/// The day `2026-05-04`.
pub fn of_day(day: &str) -> Option<Range<i64>> {
    let start = start_of(day.parse().ok()?);
    Some(start..start + DAY_MS)
}

/// What some words name, if they name a day or a week of late, or a month. That is the latest of its name.
pub fn named_in(question: &str, now: i64) -> Option<Range<i64>> {
    let (today, lower) = (DateTime::from_timestamp_millis(now)?.date_naive(), question.to_lowercase());
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let months_back = match month_in(question) {
        Some(month) => (today.month0() + 12 - month) % 12,
        None if has(&LAST_MONTH) => 1,
        None => {
            let &(_, from, to) = RECENT.iter().find(|(phrases, ..)| has(phrases))?;
            return Some(start_of(today) - from * DAY_MS..start_of(today) + (1 - to) * DAY_MS);
        }
    };
    let first = today.with_day(1)?.checked_sub_months(Months::new(months_back))?;
    Some(start_of(first)..start_of(first.checked_add_months(Months::new(1))?))
}

/// January is 0.
fn month_in(question: &str) -> Option<u32> {
    let is_named = |name: &str| match name.ends_with('月') {
        true => question.contains(name),
        // The first word has a capital anyway.
        false => question
            .split(|c: char| !c.is_alphabetic())
            .enumerate()
            .any(|(place, word)| word.to_lowercase() == name || (place > 0 && word == name)),
    };
    (0..12).rfind(|&month| {
        MONTHS[month as usize].split(' ').any(is_named) || question.contains(&format!("{}月", month + 1))
    })
}

fn start_of(day: NaiveDate) -> i64 {
    day.and_time(NaiveTime::MIN).and_utc().timestamp_millis()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calendar;

    #[test]
    fn a_question_names_the_latest_time_of_that_name() {
        let now = of_day("2026-05-04").unwrap().start + 1000;
        let days = |question| {
            let times = named_in(question, now)?;
            Some(format!("{} {}", calendar::day(times.start)?, calendar::day(times.end - 1)?))
        };
        for (question, expected) in [
            ("What did we decide about the roof last week?", "2026-04-20 2026-05-03"),
            ("O que eu disse ontem?", "2026-05-03 2026-05-03"),
            ("the quote from last month", "2026-04-01 2026-04-30"),
            ("back in early May", "2026-05-01 2026-05-31"),
            ("十一月订的票", "2025-11-01 2025-11-30"),
            ("12月的账单", "2025-12-01 2025-12-31"),
        ] {
            assert_eq!(days(question).as_deref(), Some(expected), "{question}");
        }
        assert_eq!(days("May I see what we may have said of the march?"), None);
    }
}
