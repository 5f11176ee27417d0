//! The account's key and the certificates on disk: PKCS #8 and PEM, readable only by their owner.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::ProjectDirs;
use instant_acme::Key;
use rustls::pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer};
use tempfile::NamedTempFile;
use url::Url;

use super::CertificateError;
use super::certificate::Certificate;

const ACCOUNT_KEY: &str = "account.der";

/// The folder for one authority, so that a trial with another is never served.
pub struct Store(PathBuf);

impl Store {
    pub fn open(folder: Option<&Path>, directory: &Url) -> Result<Store, CertificateError> {
        let data = || Some(ProjectDirs::from("", "", "Peercade")?.data_dir().to_owned());
        let home = || env::var_os("PEERCADE_HOME").map(PathBuf::from).or_else(data);
        let folder =
            folder.map_or_else(|| home().unwrap_or_default().join("certificates"), Path::to_owned);
        let folder = folder.join(directory.host_str().unwrap_or_default().replace(':', "-"));
        // Before any order, since authorities give out only a few certificates a week.
        match fs::create_dir_all(&folder).and_then(|()| NamedTempFile::new_in(&folder)) {
            Ok(_) => Ok(Store(folder)),
            Err(error) => Err(CertificateError::Store(folder, error)),
        }
    }

    /// The key of the account at the authority. It is made if there is none.
    pub fn account_key(&self) -> Result<(Key, PrivateKeyDer<'static>), CertificateError> {
        let stored = self.read(ACCOUNT_KEY, |bytes| {
            let der = PrivatePkcs8KeyDer::from(bytes.to_vec());
            Some((Key::from_pkcs8_der(der.clone_key()).ok()?, der.into()))
        })?;
        stored.map_or_else(
            || {
                let (key, der) =
                    Key::generate_pkcs8().expect("every supported system has randomness");
                self.write(ACCOUNT_KEY, der.secret_pkcs8_der()).map(|()| (key, der.into()))
            },
            Ok,
        )
    }

    pub fn certificate(&self, domain: &str) -> Result<Option<Certificate>, CertificateError> {
        self.read(&format!("{domain}.pem"), Certificate::read)
    }

    pub fn save_certificate(&self, domain: &str, pem: &str) -> Result<(), CertificateError> {
        self.write(&format!("{domain}.pem"), pem.as_bytes())
    }

    fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, CertificateError> {
        let path = self.0.join(name);
        let damaged =
            || io::Error::other("it is damaged, and a new one is made once it is deleted");
        match fs::read(&path).and_then(|bytes| parse(&bytes).ok_or_else(damaged)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| CertificateError::Store(path, error)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), CertificateError> {
        let path = self.0.join(name);
        let replace = || {
            let mut draft = NamedTempFile::new_in(&self.0)?;
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.persist(&path).map(drop).map_err(io::Error::from)
        };
        replace().map_err(|error| CertificateError::Store(path, error))
    }
}
