//! Tests that span the crate. Those of a single module are beside it.

mod captures;
mod corpus;
mod live;
mod mock;
mod packets;
