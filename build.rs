//! Builds Lua 5.4 with its two sources of run-to-run randomness turned off.
//!
//! The hash seed decides the order of `pairs`, and the pivot the order of ties in `table.sort`.
//! The flags are set here and not in `.cargo/config.toml`, which `cargo install --git` ignores.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const DEFINES: &str = "#define luai_makeseed(L) 0\n#define l_randomizePivot() 0\n";

fn main() -> Result<(), Box<dyn Error>> {
    // These folders are embedded in the binary, so a new file in them must cause a rebuild.
    for path in ["build.rs", "scripts", "levels", "assets"] {
        println!("cargo:rerun-if-changed={path}");
    }

    // That rebuild has no reason to compile Lua again.
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (header, links) = (out.join("engine.h"), out.join("links.txt"));
    if !links.exists() || fs::read_to_string(&header)? != DEFINES {
        let _ = fs::remove_file(&links);
        fs::write(&header, DEFINES)?;
        let include = if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/FI" } else { "-include" };
        let flags = format!("{} {include} '{}'", env::var("CFLAGS").unwrap_or_default(), header.display());
        // SAFETY: a build script has one thread.
        unsafe {
            env::set_var("CFLAGS", flags);
            env::set_var("CC_SHELL_ESCAPED_FLAGS", "1");
        }
        let lua = lua_src::Build::new().opt_level("2").debug(false).try_build(lua_src::Lua54)?;
        fs::write(&links, lua.libs().join("\n"))?;
    }
    println!("cargo:rustc-link-search=native={}", out.join("lib").display());
    for library in fs::read_to_string(links)?.lines() {
        println!("cargo:rustc-link-lib=static:-bundle={library}");
    }
    Ok(())
}
