//! The reference page and the editor stubs, written from the declarations.

use std::fmt::Write;

use super::declare::Declaration;
use super::{annotated, declarations, natives};

/// Functions of standard Lua that are replaced, but behave the same, have no entry.
fn documented(declaration: &Declaration) -> bool {
    !declaration.about.is_empty()
}

/// `docs/api.md`, after its introduction.
pub fn markdown() -> String {
    let mut all: Vec<_> = declarations().into_iter().filter(documented).collect();
    let mut modules = Vec::new();
    for declaration in &all {
        if !modules.contains(&declaration.module().to_owned()) {
            modules.push(declaration.module().to_owned());
        }
    }
    all.sort_by_key(|declaration| modules.iter().position(|module| module == declaration.module()));
    let mut page = String::new();
    for module in all.chunk_by(|a, b| a.module() == b.module()) {
        let _ = writeln!(
            page,
            "\n## {}",
            Some(module[0].module()).filter(|name| !name.is_empty()).unwrap_or("Globals")
        );
        for function in module {
            let returns = if function.returns.is_empty() {
                String::new()
            } else {
                format!(" → {}", function.returns)
            };
            let _ = writeln!(page, "\n### `{}`{returns}\n\n{}", function.signature(), function.about);
            for param in &function.params {
                let declared = annotated::options(&param.kind)
                    .map(|fields| fields.iter().map(|field| format!("{}: {}", field.name, field.kind)));
                let fields = match (declared, param.kind.strip_prefix("{ ")) {
                    (Some(fields), _) => fields.collect::<Vec<_>>().join(", "),
                    (_, Some(fields)) => fields.trim_end_matches(" }?").to_owned(),
                    _ => continue,
                };
                let _ = writeln!(page, "\n`{}` may hold `{}`.", param.name, fields.replace('?', ""));
            }
            let _ = writeln!(page, "\n```lua\n{}\n```", function.example);
        }
    }
    page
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
            let _ = writeln!(stubs, "\n{module} = {{}}");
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
