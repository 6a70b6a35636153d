//! What a call does: commands run, paths read and written, hosts contacted.
