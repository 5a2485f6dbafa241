"""What an editor offers beside diagnostics, as plain functions. Spans are the file's."""
