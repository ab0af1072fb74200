//! Keeps an original as `NAME.prehip`, the name that hipify-perl uses.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};

use super::atomic;
use crate::project::records::manifest::Hash;
use crate::project::records::own_files::BACKUP_SUFFIX;

/// An earlier backup with other contents stays, and this one becomes `NAME.2.prehip`, and so on.
pub fn keep(original: &Path) -> Result<()> {
    let attempt = || {
        let hash = Hash::of_file(original)?;
        for number in 1.. {
            let mut name = original.as_os_str().to_owned();
            name.push(if number == 1 {
                format!(".{BACKUP_SUFFIX}")
            } else {
                format!(".{number}.{BACKUP_SUFFIX}")
            });
            let path = Path::new(&name);
            match fs::symlink_metadata(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return atomic::create(path, original, |file| {
                        io::copy(&mut File::open(original)?, file).map(drop)
                    });
                }
                Err(error) => return Err(error),
                Ok(_) if Hash::at(path).is_ok_and(|earlier| earlier == Some(hash)) => break,
                Ok(_) => {}
            }
        }
        Ok(())
    };
    attempt().context("cannot write its backup, so it was left as it is")
}
