//! A [forward](transcript::is_forward) has come in, and is yet to be stored.

use ports::Result;
use transcript::Arrival;

use crate::chat::Chat;
use crate::host::Host;
use crate::store::forwards;

/// Remembers it, for whenever the transcript is read.
pub fn forward_arrived(host: Host, message: &Arrival) -> Result<()> {
    forwards::add(&Chat::of(host)?, message)
}
