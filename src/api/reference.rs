//! The reference, the cheat sheet and the editor stubs, written from the declarations.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::declare::Declaration;
use super::{annotated, declarations, natives};
use crate::explain::{Fault, Lang, Result, names};
use crate::text;

/// Functions of standard Lua that are replaced, but behave the same, have no entry.
fn documented(declaration: &Declaration) -> bool {
    !declaration.about.is_empty()
}

/// The modules that every script has, in the order of the cheat sheet. The others are required, or are objects.
const GLOBAL: [&str; 12] =
    ["gfx", "input", "timer", "geom", "audio", "ui", "text", "files", "store", "math", "engine", ""];
const FRENCH: &str = include_str!("reference.fr.yaml");

/// Every function that has an entry, module by module.
pub fn entries() -> Vec<Declaration> {
    let mut all: Vec<_> = declarations().into_iter().filter(documented).collect();
    all.sort_by_key(|one| {
        (
            GLOBAL.iter().position(|module| *module == one.module()).unwrap_or(GLOBAL.len()),
            one.module().to_lowercase(),
        )
    });
    all
}

/// What each function does, in French, by name.
pub fn french() -> BTreeMap<String, String> {
    serde_yaml::from_str(FRENCH).unwrap_or_default()
}

pub fn translated(lang: Lang) -> Vec<Declaration> {
    let mut french = if lang == Lang::Fr { french() } else { BTreeMap::new() };
    entries()
        .into_iter()
        .map(|one| Declaration { about: french.remove(&one.name).unwrap_or(one.about.clone()), ..one })
        .collect()
}

fn heading(module: &str, lang: Lang) -> String {
    if module.is_empty() { text!("Globales", "Globals").get(lang).to_owned() } else { module.to_owned() }
}

fn first_sentence(function: &Declaration) -> &str {
    function.about.split_inclusive(". ").next().unwrap_or_default().trim_end()
}

/// Its signature with what it returns, then a paragraph for what it does and for each table of options.
pub(crate) fn described(function: &Declaration, lang: Lang) -> (String, Vec<String>) {
    let options = function.params.iter().filter_map(|param| {
        let declared = annotated::options(&param.kind)
            .map(|fields| fields.iter().map(|field| format!("{}: {}", field.name, field.kind)));
        let fields = match declared {
            Some(fields) => fields.collect::<Vec<_>>().join(", "),
            None => param.kind.strip_prefix("{ ")?.trim_end_matches([' ', '}', '?']).to_owned(),
        };
        let (name, fields) = (&param.name, fields.replace('?', ""));
        Some(
            text!("`{name}` peut contenir `{fields}`.", "`{name}` may hold `{fields}`.").get(lang).to_owned(),
        )
    });
    let returns =
        if function.returns.is_empty() { String::new() } else { format!(" → {}", function.returns) };
    (returns, [function.about.clone()].into_iter().chain(options).collect())
}

/// `docs/api.md`, after its introduction.
pub fn markdown() -> String {
    let mut page = String::new();
    for module in entries().chunk_by(|a, b| a.module() == b.module()) {
        let _ = writeln!(page, "\n## {}", heading(module[0].module(), Lang::En));
        for function in module {
            let ((returns, paragraphs), example) = (described(function, Lang::En), &function.example);
            let _ = writeln!(
                page,
                "\n### `{}`{returns}\n\n{}\n\n```lua\n{example}\n```",
                function.signature(),
                paragraphs.join("\n\n")
            );
        }
    }
    page
}

/// The cheat sheet, after its introduction: a line for each function that needs no `require`.
pub fn cheat_sheet(lang: Lang) -> String {
    let mut page = String::new();
    for module in translated(lang)
        .chunk_by(|a, b| a.module() == b.module())
        .filter(|module| GLOBAL.contains(&module[0].module()))
    {
        let _ = writeln!(page, "\n| {} | |\n|---|---|", heading(module[0].module(), lang));
        module.iter().for_each(|function| {
            _ = writeln!(page, "| `{}` | {} |", function.signature(), first_sentence(function))
        });
    }
    page
}

fn listing<'a>(functions: impl Iterator<Item = &'a Declaration>) -> String {
    functions
        .map(|function| {
            format!("{}\n    {}\n", function.signature(), first_sentence(function).replace('`', ""))
        })
        .collect()
}

/// The cheat sheet, for a terminal.
pub fn summary(lang: Lang) -> String {
    let all = translated(lang);
    let mut others: Vec<_> =
        all.iter().map(Declaration::module).filter(|module| !GLOBAL.contains(module)).collect();
    others.dedup();
    let others = others.join(", ");
    let more = text!(
        "Pour le détail : engine doc gfx.circle. Autres modules : {others}.",
        "For the details: engine doc gfx.circle. Other modules: {others}."
    );
    listing(all.iter().filter(|function| GLOBAL.contains(&function.module()))) + "\n" + more.get(lang)
}

/// A function's entry, or the list of a module's, for a terminal.
pub fn entry(name: &str, lang: Lang) -> Result<String> {
    let (all, wanted) = (translated(lang), name.trim_end_matches("()").replace(':', ".").to_lowercase());
    let full = |function: &Declaration| function.name.replace(':', ".").to_lowercase();
    let of_module: Vec<_> = all
        .iter()
        .filter(|function| function.module().to_lowercase() == wanted.trim_start_matches("engine."))
        .collect();
    let exact = all.iter().find(|function| full(function) == wanted);
    if exact.is_none() && !of_module.is_empty() {
        return Ok(listing(of_module.into_iter()).trim_end().to_owned());
    }
    let is_wanted = |function: &&Declaration| {
        // `world:ray` is `PhysicsWorld:ray`.
        let ending = if wanted.contains('.') { wanted.clone() } else { format!(".{wanted}") };
        exact.map_or(full(function).ends_with(&ending), |exact| exact.name == function.name)
    };
    let whole = |function: &Declaration| {
        let ((returns, paragraphs), example) =
            (described(function, lang), function.example.replace('\n', "\n    "));
        format!(
            "{}{returns}\n\n{}\n\n    {example}",
            function.signature(),
            paragraphs.join("\n").replace('`', "")
        )
    };
    let found: Vec<_> = all.iter().filter(is_wanted).map(whole).collect();
    if found.is_empty() {
        let has_word = |function: &&Declaration| {
            let about = function.about.to_lowercase();
            about
                .split(|letter: char| !letter.is_alphanumeric())
                .any(|word| word.trim_end_matches('s') == wanted.trim_end_matches('s'))
        };
        let related: Vec<_> = all.iter().filter(has_word).collect();
        if !related.is_empty() {
            return Ok(listing(related.into_iter()).trim_end().to_owned());
        }
        let known: Vec<_> =
            all.iter().flat_map(|function| [function.name.clone(), function.module().to_owned()]).collect();
        let all = text!(
            "engine doc seul donne la liste. Le Lua standard est décrit dans son propre manuel.",
            "engine doc alone gives the list. Standard Lua is in its own manual."
        );
        return Err(Fault::new(text!("{name} n'a pas de page.", "{name} has no entry."))
            .hint(names::hint_for(name, &known).unwrap_or(all)));
    }
    Ok(found.join("\n\n"))
}

/// The Lua language server's definitions of the functions written in Rust.
pub fn stubs() -> String {
    let mut stubs =
        String::from("---@meta\n-- Written from the declarations in src/api by `UPDATE=1 cargo test`.\n");
    let mut module = String::new();
    for function in natives()
        .map(|native| native.declaration)
        .filter(|function| documented(function) && function.module() != "math")
    {
        if !function.module().is_empty() && function.module() != module {
            module = function.module().to_owned();
            let _ = writeln!(stubs, "\n---@class {module}lib\n{module} = {{}}");
        }
        let _ = writeln!(stubs, "\n--- {}", function.about);
        for param in &function.params {
            let (kind, mark) =
                param.kind.strip_suffix('?').map_or((param.kind.as_str(), ""), |kind| (kind, "?"));
            let _ = writeln!(stubs, "---@param {}{mark} {kind}", param.name);
        }
        if !function.returns.is_empty() {
            let _ = writeln!(stubs, "---@return {}", function.returns);
        }
        let names: Vec<_> = function.params.iter().map(|param| param.name.as_str()).collect();
        let _ = writeln!(stubs, "function {}({}) end", function.name, names.join(", "));
    }
    stubs
}
