//! The scratch folder that `run` puts on `PYTHONPATH`, so that the Python package need not be installed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::stand_in::{COMPILER, one_way_file};

macro_rules! package {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../python/hipify_ts/", $name)))),*] };
}

const PACKAGE: &[(&str, &str)] = package!("__init__.py" "_binary.py" "_hipify.py" "_findings.py" "_install.py" "_mirror.py" "_script.py" "_toolkit.py" "_torch.py");
const STARTUP: &str = include_str!("../../integrations/sitecustomize.py");

pub struct PythonSite(TempDir);

impl PythonSite {
    pub fn new() -> io::Result<Self> {
        let site = Self(tempfile::Builder::new().prefix("hipify-ts").tempdir()?);
        // Under another name, so that it hides no installed version.
        let package = site.folder().join("_hipify_ts_run");
        fs::create_dir(&package)?;
        PACKAGE
            .iter()
            .try_for_each(|(name, text)| fs::write(package.join(name), text))?;
        fs::write(site.folder().join("sitecustomize.py"), STARTUP)?;
        let compiler = site.folder().join(COMPILER);
        fs::write(&compiler, one_way_file(COMPILER))?;
        #[cfg(unix)]
        fs::set_permissions(compiler, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Ok(site)
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The file to which each process adds its findings.
    pub fn log(&self) -> PathBuf {
        self.folder().join("findings")
    }

    /// One to a line. None if nothing has been translated or checked.
    pub fn findings(&self) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(self.log()).ok()?).into_owned())
    }
}
