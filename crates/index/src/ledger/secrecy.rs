//! A bare password has no name beside it: only the question before it shows what it is.

use text::secrets;
use transcript::tools::Call;
use transcript::{Contents, User};

use super::Ledger;

impl Ledger {
    /// What the next prompt holds, without the secret that it may have been asked for.
    pub(crate) fn contents(&self, user: &User) -> Contents {
        let contents = user.contents();
        if self.was_asked_for_secret || self.waiting.iter().any(asks_for_secret) {
            return Contents { own: secrets::mask_answer(&contents.own), ..contents };
        }
        contents
    }
}

/// Whether a call puts such a question to a person. Its result is then not read.
pub(crate) fn asks_for_secret(call: &Call) -> bool {
    let mut questions = call.arguments["questions"].as_array().into_iter().flatten();
    questions.any(|question| question["question"].as_str().is_some_and(secrets::asks_for_secret))
}
