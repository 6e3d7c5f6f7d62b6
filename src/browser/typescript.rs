//! Generates `web/src/protocol.ts`, and tests that it is current.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{Answer, PlayerAnswer, PlayerRequest, Request};

const FILE: &str = "web/src/protocol.ts";
const HEADER: &str =
    "// Generated from src/browser/protocol.rs by `UPDATE=1 cargo test protocol`. Do not edit.\n";

/// The declarations of some types and of all that they hold, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // A type of TypeScript's own, such as `string`, has no file to be declared in.
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn generated() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<PlayerRequest>();
    declarations.visit::<PlayerAnswer>();
    declarations.visit::<Request>();
    declarations.visit::<Answer>();
    let mut source = HEADER.to_owned();
    for declaration in declarations.by_name.values() {
        source.push('\n');
        for line in declaration.lines() {
            source += line.trim_end();
            source.push('\n');
        }
    }
    source
}

#[test]
fn the_page_s_protocol_matches_the_types() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, generated()).unwrap();
    }
    let current = std::fs::read_to_string(&path).unwrap();
    assert!(current == generated(), "{FILE} is stale: run UPDATE=1 cargo test protocol");
}
