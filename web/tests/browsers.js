// The browser that the tests run in: Chromium, or the one that BROWSER_TO_TEST names.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const NAME = process.env.BROWSER_TO_TEST ?? "chromium";

export const IS_CHROMIUM = NAME === "chromium";

/** The options of a test that needs fingers, or Chromium's own protocol. */
export const CHROMIUM_ONLY = { skip: !IS_CHROMIUM && "only Chromium's driver can do this" };

/** The options of a test that listens to the game. */
export const WITH_SOUND = { skip: !IS_CHROMIUM && "with no sound device, only Chromium runs the speakers' clock" };

function installed(...programs) {
  const folders = process.env.PATH.split(delimiter);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
}

export async function launch(fileOf) {
  if (NAME === "webkit") return (await import("./webkit/browser.js")).webkit(fileOf);
  if (NAME === "firefox")
    return firefox.launch({ channel: "moz-firefox", executablePath: installed("firefox-esr", "firefox") });
  return chromium.launch({
    executablePath: installed("chromium"),
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
}
