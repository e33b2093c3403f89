//! The layered asset store, its cache, overrides, interchange formats and safe saving.

pub mod art;
pub mod cache;
pub mod catalogue;
pub mod files;
pub mod interchange;
pub mod json;
pub mod lettering;
pub mod placeholder;
pub mod png;
pub mod repaint;
pub mod sound;
pub mod store;
#[cfg(test)]
mod tests;
