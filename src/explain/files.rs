//! Why a file cannot be used, in the user's language.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use super::{Fault, Text};
use crate::text;

impl Fault {
    pub(crate) fn unreadable(name: impl Display, error: io::Error) -> Fault {
        let why = reason(error);
        text!("Impossible de lire {name} : {why}.", "Cannot read {name}: {why}.", why).into()
    }

    pub(crate) fn unwritable(name: impl Display, error: io::Error) -> Fault {
        let why = reason(error);
        text!("Impossible d'écrire {name} : {why}.", "Cannot write {name}: {why}.", why).into()
    }

    pub(crate) fn too_new(name: impl Display) -> Fault {
        Fault::new(text!(
            "{name} vient d'une version plus récente du moteur.",
            "{name} comes from a newer version of the engine."
        ))
        .hint(text!("Mets le moteur à jour.", "Update the engine."))
    }

    pub(crate) fn undeletable(name: impl Display, error: io::Error) -> Fault {
        let why = reason(error);
        text!("Impossible d'effacer {name} : {why}.", "Cannot delete {name}: {why}.", why).into()
    }
}

fn reason(error: io::Error) -> Text {
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            text!(
                "l'accès est refusé, ou le dossier est en lecture seule",
                "access is denied, or the folder is read-only"
            )
        }
        ErrorKind::NotFound => text!("ce chemin ne mène nulle part", "that path leads nowhere"),
        ErrorKind::IsADirectory => text!("c'est un dossier", "it is a folder"),
        ErrorKind::StorageFull => text!("le disque est plein", "the disk is full"),
        ErrorKind::QuotaExceeded => {
            text!("tout l'espace permis est utilisé", "all the space allowed is used up")
        }
        ErrorKind::OutOfMemory => {
            text!("le jeu a déjà lu 1 Go de fichiers", "the game has read 1 GB of files already")
        }
        ErrorKind::FileTooLarge => {
            text!("le fichier est trop gros (64 Mo au plus)", "the file is too large (64 MB at most)")
        }
        ErrorKind::CrossesDevices => {
            text!("un lien mène hors du dossier du jeu", "a link leads out of the game's folder")
        }
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            text!("un fichier est à la place de son dossier", "a file stands where its folder should be")
        }
        _ => Text::same(error.to_string()),
    }
}
