//! The index syntax: parser, printer and typed models.
