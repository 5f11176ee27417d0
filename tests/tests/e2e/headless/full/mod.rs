//! Those that wait for minutes.

mod leases;
mod paths;
