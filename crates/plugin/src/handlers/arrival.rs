//! A message has come in, and is yet to be stored.

use ports::Result;
use transcript::Arrival;

use crate::chat::Chat;
use crate::host::Host;
use crate::store::forwards;

/// Remembers the message if it is a forward, for whenever the transcript is read.
pub fn message_arrived(host: Host, message: &Arrival) -> Result<()> {
    if message.is_forward() { forwards::add(&Chat::of(host)?, message) } else { Ok(()) }
}
