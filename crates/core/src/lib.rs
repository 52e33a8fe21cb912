//! Every decision of the session-index plugin.
