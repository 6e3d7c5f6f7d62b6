//! Chooses the folder where the launcher writes.

use std::path::{Path, PathBuf};

use directories::UserDirs;

use crate::project::builtin;
use crate::school::progress::PROGRESS;

/// Whether a built-in game has been modded here, or a course followed.
fn holds_work(folder: &Path) -> bool {
    let is_modded =
        |game: &String| folder.join(game).is_dir() || folder.join(format!("{game}.yaml")).is_file();
    builtin::games().iter().any(is_modded) || folder.join(PROGRESS).is_dir()
}

/// A double click starts the engine in a folder that nobody chose: the home folder, the root or the downloads.
fn is_fit(folder: &Path, user: &UserDirs) -> bool {
    let is_here = |other: &Path| other.canonicalize().ok() == folder.canonicalize().ok();
    let is_unchosen =
        folder.parent().is_none() || is_here(user.home_dir()) || user.download_dir().is_some_and(is_here);
    (!is_unchosen || holds_work(folder)) && tempfile::tempfile_in(folder).is_ok()
}

/// Stays in the current folder if it is fit to work in, and else goes to `engine` in the user's documents.
/// Returns the folder that it has left, if it has.
pub fn move_to_work_folder() -> Option<PathBuf> {
    let current = std::env::current_dir().unwrap_or_default();
    let user = UserDirs::new().filter(|user| !is_fit(&current, user))?;
    let folder = user.document_dir().unwrap_or(user.home_dir()).join("engine");
    // The engine itself may be a file of that name.
    let folder = if folder.is_file() { folder.with_file_name("engine-games") } else { folder };
    std::fs::create_dir_all(&folder).and_then(|()| std::env::set_current_dir(&folder)).ok()?;
    Some(current)
}
