/* Lua includes this file, which wasi-libc may lack. src/lua.h leaves it no use for its contents. */
