// Drives the gallery in headless Chromium: a third GLES implementation, ANGLE.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder, native, serve } from "./site.mjs";

const { chromium } = createRequire(import.meta.url)("playwright-core");
export const PHONE = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, hasTouch: true };
export const site = await serve();
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking",
    "--disable-component-update", "--disable-quic"],
});
after(() => (site.close(), browser.close()));

/** Opens the page, runs `body` on it, and fails on any script error or request to another origin. */
export function onPage(name, query, body, { prepare, ...options } = {}) {
  test(name, async (context) => {
    site.served.length = 0;
    const page = await browser.newPage({ viewport: { width: 1000, height: 600 }, ...options });
    context.after(() => page.close());
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(site.origin) || troubles.push(request.url()));
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    await prepare?.(page);
    await page.goto(`${site.origin}/?${query}`, { waitUntil: "commit" });
    await body(page);
    assert.deepEqual(troubles, []);
  });
}

/** Waits until the canvas shows what the native program draws for `arguments_`. */
export async function shows(page, arguments_) {
  const capture = join(folder, "canvas.png");
  for (let tries = 1; ; tries++) {
    await page.locator("canvas").screenshot({ path: capture });
    const { status, stdout } = native("compare", ...arguments_.split(" "), "--against", capture);
    if (status === 0 && !stdout.includes("looser")) return;
    assert.ok(tries < 40, stdout);
  }
}
