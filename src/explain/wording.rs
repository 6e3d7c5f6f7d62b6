//! Text in both languages. A message is written once, with its translation beside it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Lang {
    Fr,
    #[default]
    En,
}

impl Lang {
    pub fn code(self) -> &'static str {
        match self {
            Lang::Fr => "fr",
            Lang::En => "en",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub fr: String,
    pub en: String,
}

impl Text {
    /// Text that reads the same in both languages.
    pub fn same(text: impl Into<String>) -> Text {
        let text = text.into();
        Text { fr: text.clone(), en: text }
    }

    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::Fr => &self.fr,
            Lang::En => &self.en,
        }
    }
}

/// `text!("French {name}", "English {name}")` formats both. Captured variables that are
/// themselves a [`Text`] are listed after the two strings.
#[macro_export]
macro_rules! text {
    ($fr:literal, $en:literal $(, $part:ident)* $(,)?) => {
        $crate::explain::Text {
            fr: { $(let $part = &$part.fr;)* format!($fr) },
            en: { $(let $part = &$part.en;)* format!($en) },
        }
    };
}
