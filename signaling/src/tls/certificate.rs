//! A certificate with its key, and how long it holds.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use x509_parser::time::ASN1Time;

pub struct Certificate {
    pub key: Arc<CertifiedKey>,
    pub valid: Range<SystemTime>,
}

impl Certificate {
    /// From a private key and its chain, in PEM.
    pub fn read(pem: &[u8]) -> Option<Certificate> {
        let chain = Result::<Vec<_>, _>::from_iter(CertificateDer::pem_slice_iter(pem)).ok()?;
        let validity =
            x509_parser::parse_x509_certificate(chain.first()?).ok()?.1.validity().clone();
        let time = |it: ASN1Time| {
            UNIX_EPOCH.checked_add(Duration::from_secs(it.timestamp().try_into().ok()?))
        };
        let valid = time(validity.not_before)?..time(validity.not_after)?;
        let key = PrivateKeyDer::from_pem_slice(pem).ok()?;
        let key = CertifiedKey::from_der(chain, key, &super::ciphers()).ok()?;
        Some(Certificate { key: Arc::new(key), valid })
    }

    pub fn lifetime(&self) -> Duration {
        self.valid.end.duration_since(self.valid.start).unwrap_or_default()
    }

    /// When a third of its time is left.
    pub fn renew_at(&self) -> SystemTime {
        self.valid.end - self.lifetime() / 3
    }
}
