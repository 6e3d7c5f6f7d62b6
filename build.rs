//! Builds Lua 5.4, with the changes of `src/lua.h`.
//!
//! The flags are set here and not in `.cargo/config.toml`, which `cargo install --git` ignores.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const DEFINES: &str = include_str!("src/lua.h");

/// Mixes every file of a folder into an FNV hash, whatever its line ends.
fn fingerprint(path: &Path, hash: u64) -> io::Result<u64> {
    if path.is_file() {
        let bytes = fs::read(path)?.into_iter().filter(|byte| *byte != b'\r');
        return Ok(bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)));
    }
    let mut paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_fold(hash, |hash, path| fingerprint(path, hash))
}

fn main() -> Result<(), Box<dyn Error>> {
    // These folders are embedded in the binary, so a new file in them must cause a rebuild.
    for path in ["build.rs", "src", "templates", "scripts", "levels", "assets", "courses"] {
        println!("cargo:rerun-if-changed={path}");
    }

    if env::var("CARGO_CFG_TARGET_FAMILY")? != "wasm" {
        println!("cargo:rerun-if-changed=web/dist");
    }

    // A replay knows by this whether it was made with the same engine.
    println!("cargo:rustc-env=ENGINE_BUILD={:08x}", fingerprint(Path::new("src"), 0)? >> 32);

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
    for library in fs::read_to_string(links)?.lines().filter(|library| library.starts_with("lua")) {
        // Whole, because mlua comes after it on the command line of a linker that reads in one pass.
        println!("cargo:rustc-link-lib=static:+whole-archive,-bundle={library}");
    }
    Ok(())
}
