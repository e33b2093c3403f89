//! The layered asset store, its cache and safe saving.
