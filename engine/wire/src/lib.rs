//! Packet declarations, field spans, captures and sockets.
