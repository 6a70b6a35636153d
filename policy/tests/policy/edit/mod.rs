mod changes;
mod merge;
mod properties;
mod sentences;
mod source;
