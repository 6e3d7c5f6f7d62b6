// Starts WebKitGTK, which is Safari's engine, on a screen of its own, and sends it WebDriver commands.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../waiting.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** One browser, with nothing stored. */
export class Driver {
  #processes = [];
  #home = mkdtempSync(join(tmpdir(), "engine-webkit-"));
  #url;

  static async start() {
    const driver = new Driver();
    const screen = driver.#spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1400x24"]);
    const [display] = await once(screen.stdout, "data");
    const port = await freePort();
    driver.#spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], {
      DISPLAY: `:${String(display).trim()}`,
      HOME: driver.#home,
      LC_ALL: "C.UTF-8",
      NO_AT_BRIDGE: "1",
      // With no GPU, compositing takes most of the time.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
    });
    driver.#url = `http://127.0.0.1:${port}`;
    await until(
      () => "WebKitWebDriver listens",
      () => driver.send("GET", "/status").catch(() => false),
    );
    const alwaysMatch = { unhandledPromptBehavior: "ignore" };
    const { sessionId } = await driver.send("POST", "/session", { capabilities: { alwaysMatch } });
    driver.#url += `/session/${sessionId}`;
    return driver;
  }

  #spawn(program, words, variables = {}) {
    const options = { env: { ...process.env, ...variables }, stdio: ["ignore", "pipe", "ignore"], detached: true };
    const child = spawn(program, words, options);
    this.#processes.unshift(child);
    return child;
  }

  async send(method, path, body) {
    const response = await fetch(this.#url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, on ${path}: ${value.error}. ${value.message}`);
    return value;
  }

  async stop() {
    for (const child of this.#processes) {
      const ended = once(child, "exit");
      // The browser's processes are in the driver's group.
      process.kill(-child.pid);
      await ended;
    }
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }
}
