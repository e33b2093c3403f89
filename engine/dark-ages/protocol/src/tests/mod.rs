//! Tests that span the crate. Those of a single module are beside it.

mod corpus;
