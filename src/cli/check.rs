//! `engine check`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::terminal;
use crate::check::{self, Finding};
use crate::explain::{Lang, Result};
use crate::text;

#[derive(Args)]
pub struct CheckArgs {
    /// A script, a YAML file or a folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Print the faults as a JSON list, for an editor
    #[arg(long)]
    json: bool,
}

fn to_json(Finding { fault, is_warning }: &Finding, lang: Lang) -> serde_json::Value {
    let spot = fault.spot.as_ref();
    let underline = spot.and_then(|spot| spot.underline.clone());
    json!({
        "file": spot.map(|spot| &spot.file),
        "line": spot.map(|spot| spot.line).filter(|line| *line > 0),
        "column": underline.as_ref().map(|range| range.start + 1),
        "end_column": underline.map(|range| range.end + 1),
        "severity": if *is_warning { "warning" } else { "error" },
        "message": fault.cause.get(lang),
        "hint": fault.hint.as_ref().map(|hint| hint.get(lang)),
    })
}

pub fn check(args: &CheckArgs, lang: Lang) -> Result<u8> {
    let (findings, files) = check::run(&args.path, lang)?;
    let count = findings.len();
    let summary = if args.json {
        json!(findings.iter().map(|finding| to_json(finding, lang)).collect::<Vec<_>>()).to_string()
    } else {
        findings.iter().for_each(|finding| terminal::complain(&(finding.fault.render(lang) + "\n")));
        text!(
            "Fichiers vérifiés : {files}. Problèmes : {count}.",
            "Files checked: {files}. Problems: {count}."
        )
        .get(lang)
        .to_owned()
    };
    terminal::say(&summary);
    Ok(u8::from(count > 0))
}
