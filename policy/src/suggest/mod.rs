//! Rules that would have saved prompts.
