//! The desktop's store: a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;

/// The most symbolic links that are followed from one file.
const LINKS: usize = 16;

pub struct Store(PathBuf);

/// A lock that the system lifts when the process ends, however it ends.
pub struct Lock(File);
pub type WriteLock = Lock;
pub type Claim = Lock;

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a process that is being spawned shares the file.
        let _ = self.0.unlock();
    }
}

impl Store {
    pub fn new(folder: PathBuf) -> Store {
        Store(folder)
    }

    pub fn usual() -> Store {
        let chosen = std::env::var_os("PEERCADE_HOME").filter(|home| !home.is_empty());
        let usual = || Some(directories::ProjectDirs::from("", "", "Peercade")?.data_dir().into());
        Store(chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".peercade".into()))
    }

    /// Takes the slot whose key is in `key_file`, unless another copy of the game has it.
    pub fn claim(&self, slot: u8, key_file: &str) -> io::Result<Option<Claim>> {
        // Where nothing can be written, the key itself takes the lock.
        let unwritable = |error| File::open(self.0.join(key_file)).or(Err(error));
        let lock = self.lock_file(&format!("key-{slot}")).or_else(unwritable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Lock(lock))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub(super) fn lock_for_writing(&self) -> io::Result<WriteLock> {
        let lock = self.lock_file("writing")?;
        lock.lock().map(|()| Lock(lock))
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        let folder = self.0.join("locks");
        fs::create_dir_all(&folder)?;
        File::create(folder.join(name))
    }

    pub(super) fn locate(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    pub(super) fn get(&self, name: &str, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = if_there(File::open(self.0.join(name)))? else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take(max_bytes as u64).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    pub(super) fn names(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = if_there(fs::read_dir(self.0.join(folder)))?.into_iter().flatten();
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    /// The draft lies beside the file that a link leads to, since a rename replaces a link and
    /// cannot cross file systems. Writers take turns, so one draft serves a whole folder.
    pub(super) fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut path = self.0.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        for _ in 0..LINKS {
            let Ok(target) = fs::read_link(&path) else { break };
            path.pop();
            path.push(target);
        }
        if if_there(fs::metadata(&path))?.is_some_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let draft = path.with_file_name(".peercade-draft");
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(draft, path)
    }

    /// None: a write is on the disk when it returns.
    pub(super) fn late_failures(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    pub(super) fn delete(&self, name: &str) -> io::Result<()> {
        if_there(fs::remove_file(self.0.join(name))).map(drop)
    }
}

fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
