//! OpenClaw transcripts, read into typed entries.
