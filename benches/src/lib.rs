//! Benchmarks, one target per subject.
