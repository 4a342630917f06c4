//! The night beach.
