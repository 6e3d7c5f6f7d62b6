//! Why a file cannot be played, and what to do about it.

use crate::explain::{Fault, Text};
use crate::text;

pub const HIGHEST_RATE: u32 = 768_000;

pub enum Problem {
    Empty,
    /// It ends before any of its sound.
    CutShort,
    Damaged,
    /// A format or a codec that the engine does not read, by its name.
    Format(String),
    /// Notes for an instrument to play, by the name of their format.
    Score(&'static str),
    /// Some other kind of file.
    Other(Text),
    /// What Git leaves in place of a large file that it has not fetched.
    GitPointer,
    Unknown,
    Rate(u32),
}

fn convert() -> Text {
    text!(
        "Convertis-le en MP3, Ogg Vorbis, FLAC ou WAV, par exemple avec Audacity ou ffmpeg. Le renommer ne suffit pas.",
        "Convert it to MP3, Ogg Vorbis, FLAC or WAV, with Audacity or ffmpeg for instance. Renaming it is not enough."
    )
}

fn get_again() -> Text {
    text!("Télécharge-le, copie-le ou exporte-le à nouveau.", "Download, copy or export it again.")
}

impl Problem {
    pub fn explain(self, name: &str) -> Fault {
        let (reason, hint) = self.wording();
        Fault::new(text!(
            "Le son {name} est illisible : {reason}.",
            "The sound {name} cannot be read: {reason}.",
            reason
        ))
        .hint(hint)
    }

    fn wording(self) -> (Text, Text) {
        let formats = text!(
            "Un son est un fichier MP3, Ogg Vorbis, FLAC ou WAV.",
            "A sound is an MP3, Ogg Vorbis, FLAC or WAV file."
        );
        match self {
            Problem::Empty => (text!("le fichier est vide", "the file is empty"), get_again()),
            Problem::CutShort => (text!("le fichier est incomplet", "the file is cut short"), get_again()),
            Problem::Damaged => (text!("le fichier est abîmé", "the file is damaged"), get_again()),
            Problem::Format(format) => (
                text!(
                    "il est au format {format}, que le moteur ne lit pas",
                    "its format is {format}, which the engine does not read"
                ),
                convert(),
            ),
            Problem::Score(format) => (
                text!(
                    "c'est un fichier {format}, qui contient des notes et non un enregistrement",
                    "it is a {format} file, which holds notes and not a recording"
                ),
                text!(
                    "Exporte-le en MP3 ou en WAV depuis un logiciel qui le joue, ou écris ses notes dans audio.melody.",
                    "Export it as MP3 or WAV from a program that plays it, or write its notes in audio.melody."
                ),
            ),
            Problem::Other(kind) => (text!("c'est {kind}", "it is {kind}", kind), formats),
            Problem::GitPointer => (
                text!("ce n'est qu'un pointeur Git LFS", "it is only a Git LFS pointer"),
                text!("git lfs pull va chercher le vrai fichier.", "git lfs pull fetches the real file."),
            ),
            Problem::Unknown => (text!("son format est inconnu", "its format is unknown"), formats),
            Problem::Rate(rate) => (
                text!(
                    "il est échantillonné à {rate} Hz, et il faut entre 1 et {HIGHEST_RATE}",
                    "its sample rate is {rate} Hz, and must be from 1 to {HIGHEST_RATE}"
                ),
                text!("Exporte-le à 44100 Hz.", "Export it at 44100 Hz."),
            ),
        }
    }
}

pub fn cut_short_after(name: &str, seconds: f64) -> Fault {
    let en = format!("{seconds:.1}");
    let fr = en.replace('.', ",");
    Fault::new(text!(
        "Le son {name} est incomplet : il n'en reste que {fr} s.",
        "The sound {name} is cut short: only {en} s of it can be played."
    ))
    .hint(get_again())
}
