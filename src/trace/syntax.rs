//! Cuts a script's lines into pieces to colour.

use serde::Serialize;

use crate::explain::{Code, is_keyword, pattern};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Token {
    Plain,
    Keyword,
    Number,
    Text,
    Comment,
}

pub type Line = Vec<(String, Token)>;

pub fn coloured(source: &str) -> Vec<Line> {
    let bare = Code::new("", source).bare;
    let mut lines = vec![Line::new()];
    // In the bare code a string is blank between two quotes, and a comment is only blank.
    for piece in pattern(r#""\s*"|\s+|NAME|\d[\w.]*|."#).find_iter(&bare) {
        let text = source.get(piece.range()).unwrap_or(piece.as_str());
        let token = match piece.as_str().as_bytes()[0] {
            b'"' => Token::Text,
            b'0'..=b'9' => Token::Number,
            _ if text != piece.as_str() => Token::Comment,
            _ if is_keyword(text) => Token::Keyword,
            _ => Token::Plain,
        };
        for (index, part) in text.replace('\t', "  ").split('\n').enumerate() {
            if index > 0 {
                lines.push(Line::new());
            }
            let line = lines.last_mut().expect("there is always one");
            match line.last_mut() {
                Some((last, kind)) if *kind == token => *last += part,
                _ => line.push((part.to_owned(), token)),
            }
        }
    }
    lines.truncate(source.lines().count());
    lines
}
