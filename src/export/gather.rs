//! Takes a game's files from its folder, by the rule of `project/packaging/belonging/`.

use std::path::Path;

use crate::explain::Result;
use crate::project::belonging::{Choice, OnDisk, Purpose, Rule};
use crate::project::spelling::composed;
use crate::project::{Area, Bundle, Disk, Found};

/// Whether a folder is one where people keep all sorts of things.
fn is_personal(folder: &Path) -> bool {
    let Ok(folder) = Path::new(".").join(folder).canonicalize() else { return false };
    let is_this = |known: &Path| known.canonicalize().is_ok_and(|known| known == folder);
    let is_of_the_user = directories::UserDirs::new().is_some_and(|user| {
        let named = [user.desktop_dir(), user.document_dir(), user.download_dir()];
        // A system without a desktop does not say where these are.
        let usual = ["", "Desktop", "Documents", "Downloads"].map(|name| user.home_dir().join(name));
        named.into_iter().flatten().any(is_this) || usual.iter().any(|folder| is_this(folder))
    });
    is_of_the_user || folder.parent().is_none() || is_this(&std::env::temp_dir())
}

/// The project of a game on the disk, and the rule for it.
pub struct Project {
    pub source: OnDisk,
    pub rule: Rule,
}

impl Project {
    /// `game` is the name that the script declares.
    pub fn of(found: &Found, game: Option<String>, purpose: Purpose, leave_out: &[String]) -> Project {
        let root = Disk::here(found).root(Area::Project);
        let stem = composed(found.script.trim_end_matches(".lua"));
        let is_built_in = !found.folder.join(&found.script).is_file();
        let rule = Rule {
            purpose,
            scripts: if root == found.folder { "" } else { "scripts/" },
            names: [stem].into_iter().chain(game).collect(),
            // A built-in game may be modded in any folder.
            is_shared: is_built_in || is_personal(&root),
            leave_out: leave_out.to_vec(),
        };
        Project { source: OnDisk::new(&root), rule }
    }

    pub fn gather(&self, script: &str) -> Result<(Bundle, Choice)> {
        let choice = self.rule.choose(&self.source)?;
        let main = Some(self.rule.scripts.to_owned() + &composed(script));
        Ok((Bundle { main, is_game: true, files: choice.files(&self.source)? }, choice))
    }
}
