# Builds the browser player, which the other workflows embed in the engine.
name: Player

on:
  workflow_call:

permissions:
  contents: read

jobs:
  player:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends clang-22 llvm-22 wasi-libc xz-utils
          rustup target add wasm32-unknown-unknown
          web/build
      - uses: actions/upload-artifact@v4
        with:
          name: player
          path: web/dist/
