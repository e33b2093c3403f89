//! The layered asset store, its cache and safe saving.

pub mod cache;
pub mod files;
pub mod placeholder;
pub mod png;
pub mod store;
#[cfg(test)]
mod tests;
