// Drives the gallery in headless Chromium: a third GLES implementation, ANGLE.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { folder, native, serve } from "./site.mjs";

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
    const profile = await browser.newContext({ viewport: { width: 1000, height: 600 }, permissions: ["clipboard-write"], ...options });
    context.after(() => profile.close());
    const page = await profile.newPage();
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

/** The same, on a phone and on a desktop. */
export function onBoth(name, query, body, options) {
  onPage(`phone: ${name}`, query, body, { ...PHONE, deviceScaleFactor: 1, ...options });
  onPage(`desktop: ${name}`, query, body, { viewport: { width: 1280, height: 800 }, ...options });
}

export const ready = (page) => page.waitForSelector("#panel");

/** Waits for the page's next frame, and for whatever it then lays out and draws. */
export const settled = (page) => page.evaluate(async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
});

/** The canvas as it is on the screen: its size, and its pixels' RGBA bytes. */
export async function pixelsOf(page) {
  const png = await page.locator("canvas").screenshot();
  const { width, height, bytes } = await page.evaluate(async (png) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(picture, 0, 0);
    return { width, height, bytes: new Uint8Array(context.getImageData(0, 0, width, height).data).toBase64() };
  }, png.toBase64());
  return { width, height, bytes: Uint8Array.fromBase64(bytes) };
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
