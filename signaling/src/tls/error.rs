//! Why a server has no certificate.

use std::io;
use std::path::PathBuf;

/// Why a server has no certificate.
#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    /// The domain has no address.
    #[error(
        "the domain {0} leads nowhere: check its spelling, and that its A or AAAA record names this machine ({1})"
    )]
    NoAddress(String, String),
    /// Nothing answered the authority.
    #[error(
        "the certificate authority cannot reach port 443 of {0}: open that port for TCP, and check that the domain leads to this machine ({1})"
    )]
    Unreachable(String, String),
    /// Somebody else did.
    #[error(
        "another server answers on port 443 of {0}: check that the domain leads to this machine, with no proxy before it ({1})"
    )]
    OtherServer(String, String),
    /// The authority gave another reason.
    #[error("the certificate authority refuses {0}: {1}")]
    Refused(String, String),
    /// The authority itself does not work.
    #[error("cannot talk to the certificate authority: {0}")]
    Authority(String),
    /// A key or certificate cannot be kept.
    #[error("cannot use {0}: {1}; --certificates names another folder")]
    Store(PathBuf, io::Error),
}
