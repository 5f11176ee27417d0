//! Introduces peers to each other and serves the browser client.
