//! The host reads every reply as Markdown, with more marks of its own. Ours have no formatting, and are full of
//! people's words and paths, which must arrive as they are.
//!
//! Only code is safe: the host finds tags and spoilers even behind a backslash.

/// What may start or end some markup anywhere in a line. An `&` does only with a `;`.
const MARKS: [char; 11] = ['*', '_', '~', '|', '<', '>', '[', ']', '`', '\\', '&'];

/// The Markdown that is shown as `text`, in which each word that could pass for markup is code.
pub(super) fn literal(text: &str) -> String {
    let line = |line: &str| {
        let (mut markdown, mut rest) = (String::new(), line.trim());
        while !rest.is_empty() {
            let (word, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_graphic()).unwrap_or(rest.len()));
            let (gap, after) =
                after.split_at(after.find(|c: char| c.is_ascii_graphic()).unwrap_or(after.len()));
            let is_markup =
                (word.contains(MARKS) && word != "&") || (markdown.is_empty() && opens_a_block(word));
            markdown += &if is_markup { span(word) } else { word.to_owned() };
            markdown += gap;
            rest = after;
        }
        markdown
    };
    text.split(['\n', '\r']).map(line).collect::<Vec<_>>().join("\n")
}

/// The same as one block, which keeps its indentation too.
pub(super) fn block(text: &str) -> String {
    let fence = "`".repeat(longest_ticks(text).max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}

/// A heading, a list, a rule or an underline; or the host's order to send a file.
fn opens_a_block(word: &str) -> bool {
    let is_number = word.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    is_number || word.starts_with(['#', '-', '+', '=']) || word.to_ascii_uppercase().starts_with("MEDIA:")
}

fn span(word: &str) -> String {
    let ticks = longest_ticks(word);
    let (fence, space) = ("`".repeat(ticks + 1), if ticks > 0 { " " } else { "" });
    format!("{fence}{space}{word}{space}{fence}")
}

fn longest_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::{block, literal};

    /// What a reader sees, unless anything is formatted.
    fn shown(markdown: &str) -> Option<String> {
        let piece = |event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.to_string()),
            Event::SoftBreak => Some("\n".to_owned()),
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_))
            | Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) => Some(String::new()),
            _ => None,
        };
        Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES).map(piece).collect()
    }

    #[test]
    fn only_the_words_that_need_it_become_code() {
        assert_eq!(
            literal("• R1 Keep __init__.py & a||b, 不要<b>粗体"),
            "• R1 Keep `__init__.py` & `a||b,` 不要`<b>`粗体"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_shown_as_it_is(lines in prop::collection::vec(r"[-*_~|<>\[\]()`\\&#+=!.;:1ab中]{1,6}( [*_`&a中]{1,4}){0,3}", 1..5)) {
            let text = lines.join("\n");
            prop_assert_eq!(shown(&literal(&text)), Some(text.clone()));
            prop_assert_eq!(shown(&block(&text)), Some(text + "\n"));
        }
    }
}
