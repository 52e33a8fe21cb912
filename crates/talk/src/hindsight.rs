//! Whether a prompt points at something that was said before.

use std::sync::LazyLock;

use text::lang::{Cue, Language};
use text::phrases::PhraseMatcher;
use text::split;

/// How a prompt points back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hindsight {
    /// It asks about somebody or something by name.
    Name,
    /// It asks about the speaker's own affairs, or about the past.
    Affairs,
    /// It says that the matter has come up before.
    Stated,
}

const PHRASES: [(Hindsight, &str); 6] = [
    (
        Hindsight::Stated,
        "remind me what, remind me who, remind me which, remind me when, remind me where, remind me why, remind me how, \
         remind me of, remind me about, do you remember, remember when, remember what, remember that time, cant remember, \
         did i, did we, what did you, didnt i, didnt we, didnt you, did you say, did you tell, did you suggest, did you mention, \
         you said, you told, you mentioned, you suggested, you recommended, you gave me, i told you, i mentioned, \
         we agreed, we decided, we discussed, we talked, we settled, we chose, we picked, \
         what was, what were, who was, which was, i forget, ive forgotten, last time, dig out, dig up",
    ),
    (
        Hindsight::Stated,
        "me lembra qual, me lembra o que, me lembra quanto, voce lembra, vc lembra, ^lembra, nao lembro, esqueci, \
         voce disse, voce falou, voce sugeriu, voce recomendou, vc disse, vc falou, eu te disse, eu te falei, eu falei, \
         combinamos, decidimos, conversamos, escolhemos, a gente combinou, a gente decidiu, a gente falou, \
         qual era, qual foi, quem era, quanto era, quanto foi, como era, onde era, da ultima vez",
    ),
    (
        Hindsight::Stated,
        "还记得, 還記得, 记不记得, 记不清, 我忘了, 你说过, 你說過, 我说过, 我說過, 提到过, 提过, 聊过, 讨论过, 上次, 上回, 来着, 來著",
    ),
    (Hindsight::Affairs, "my, our, mine, did, was, were, again$"),
    (Hindsight::Affairs, "meu, meus, minha, minhas, nosso, nossa, foi, era, ficou, mesmo$"),
    (Hindsight::Affairs, "我的, 我们的, 我們的, 之前, 当时, 當時, 那个, 那個, 那家"),
];

/// How some words of a person's own point back, if they do.
pub fn hindsight(words: &str) -> Option<Hindsight> {
    static MATCHER: LazyLock<PhraseMatcher<Hindsight>> = LazyLock::new(|| PhraseMatcher::new(&PHRASES));
    let phrased = MATCHER.find(words).into_iter().map(|hit| hit.meaning).max();
    let found = phrased.or_else(|| names(words).next().map(|_| Hindsight::Name))?;
    let language = Language::default().detect(words);
    let asks = |sentence: &&str| {
        sentence.contains(['?', '？']) || language.cues(sentence).any(&[Cue::Question, Cue::Request])
    };
    (found == Hindsight::Stated || split::sentences(words).iter().any(asks)).then_some(found)
}

/// The words with a capital that don't open a sentence.
pub fn names(words: &str) -> impl Iterator<Item = &str> {
    let later = |sentence| str::split(sentence, |c: char| !c.is_alphabetic()).skip(1);
    let is_name = |word: &&str| word.len() > 2 && word.starts_with(char::is_uppercase);
    split::sentences(words).into_iter().flat_map(later).filter(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn news_and_general_questions_point_nowhere() {
        for (words, expected) in [
            ("What did we decide about the roof?", Some(Hindsight::Stated)),
            ("quanto era o orçamento do telhado", Some(Hindsight::Stated)),
            ("上次说的那家店叫什么", Some(Hindsight::Stated)),
            ("When does my lease end?", Some(Hindsight::Affairs)),
            ("Write a note to Ilse about the rent", Some(Hindsight::Name)),
            ("My train was late, and Ilse waited.", None),
            ("Remind me to water the plants", None),
            ("How do heat pumps work?", None),
        ] {
            assert_eq!(hindsight(words), expected, "{words}");
        }
    }
}
