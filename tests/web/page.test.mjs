// The built gallery (scripts/web), in headless Chromium: a third GLES implementation, ANGLE.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const PHONE = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, hasTouch: true };
const folder = mkdtempSync(join(tmpdir(), "retro-gles-web-"));
const native = (...words) => spawnSync("target/debug/retro-gles", words, { encoding: "utf8" });
let server, browser, origin, served;

before(async () => {
  server = createServer((request, response) => {
    const path = new URL(request.url, origin).pathname.replace(/\/$/, "/index.html");
    const bytes = readFileSync(join("target/web", path));
    served.push({ path, compressed: gzipSync(bytes).length });
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "image/png" }).end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  origin = `http://127.0.0.1:${server.address().port}`;
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking",
      "--disable-component-update", "--disable-quic"],
  });
});
after(() => (server.close(), browser.close()));

/** Opens the page, runs `body` on it, and fails on any script error or request to another origin. */
function onPage(name, query, body, { prepare, ...options } = {}) {
  test(name, async () => {
    served = [];
    const page = await browser.newPage({ viewport: { width: 900, height: 600 }, ...options });
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(origin) || troubles.push(request.url()));
    if (prepare) await page.addInitScript(prepare);
    page.setDefaultTimeout(120_000);
    await page.goto(`${origin}/?${query}`);
    await body(page);
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

/** Waits until the canvas shows what the native program draws for `arguments_`. */
async function shows(page, arguments_) {
  const capture = join(folder, "canvas.png");
  for (let tries = 1; ; tries++) {
    await page.locator("canvas").screenshot({ path: capture });
    const { status, stdout } = native("compare", ...arguments_.split(" "), "--against", capture);
    if (status === 0 && !stdout.includes("looser")) return;
    assert.ok(tries < 40, stdout);
  }
}

onPage("a control changes the picture and the address", "demo=sdf&scene=box&size=320x240", async (page) => {
  await shows(page, "sdf --scene box --size 320x240");
  await page.selectOption("[name=coloring]", "plain");
  await page.locator("[name=offset]").fill("-0.2");
  const changed = "sdf --scene box --size 320x240 --set coloring=plain --set offset=-0.2";
  await shows(page, changed);
  await page.waitForURL(/offset%3D-0.2/);
  await page.reload();
  await shows(page, changed);
});

onPage("a phone gets its own pixel ratio, and sows by touch", "demo=life&size=160x120&frames=12", async (page) => {
  await shows(page, "life --size 160x120 --scale 2 --frames 12");
  const before = await page.locator("canvas").screenshot();
  await page.locator("canvas").tap();
  assert.notDeepEqual(await page.locator("canvas").screenshot(), before);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, PHONE);

onPage("every scene draws, after less than 1 MB", "size=96x64", async (page) => {
  await page.waitForSelector("#panel");
  assert.ok(served.reduce((sum, { compressed }) => sum + compressed, 0) < 1e6, JSON.stringify(served));
  assert.ok(served.every(({ path }) => !path.includes("originals")));
  const count = await page.locator("#scene option").count();
  assert.equal(count, JSON.parse(native("list", "--json").stdout).demos.flatMap((demo) => demo.scenes).length);
  for (const path of ["fast", "faithful"]) {
    await page.selectOption("[name=path]", path);
    for (let index = 0; index < count; index++) {
      await page.selectOption("#scene", String(index));
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
      assert.equal(await page.textContent("#message"), "", `${path} ${index}`);
    }
  }
});

onPage("a lost context comes back", "demo=labyrinth&size=300x150&frames=20", async (page) => {
  await shows(page, "labyrinth --size 300x150 --frames 20");
  await page.evaluate(() => (window.loser = canvas.getContext("webgl").getExtension("WEBGL_lose_context")).loseContext());
  await page.getByText("context was lost").waitFor();
  await page.evaluate(() => loser.restoreContext());
  await shows(page, "labyrinth --size 300x150 --frames 20");
  assert.equal(await page.textContent("#message"), "");
});

onPage("text from the address stays text", "demo=sdf&scene=<img src=x onerror=alert(1)>", async (page) => {
  await page.waitForSelector("#panel");
  assert.match(await page.textContent("#message"), /no scene '<img src=x onerror=alert\(1\)>'/);
  assert.equal(await page.locator("img").count(), 0);
});

/** Drops files on the page, given as an object from their names to their text. */
async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const given = new DataTransfer();
    Object.entries(files).forEach(([name, text]) => given.items.add(new File([text], name)));
    return given;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

onPage("a pasted ES 3.00 shader draws, and an error keeps it and stays text", "demo=sdf&size=96x64", async (page) => {
  // WebGL 1 refuses this loop and this index as they stand.
  const text = `uniform float gain;
    void mainImage(out vec4 c, vec2 p) {
      uint n = uint(p.x) * 2654435769u ^ uint(p.y) << 28; int ones = 0;
      while (n > 0u) { ones += int(n & 1u); n >>= 4; }
      c = vec4(float[](.2, .5, 1.)[ones % 3], float(ones) / 8., gain, 1);
    }`;
  const file = join(folder, "pasted.glsl");
  writeFileSync(file, text);
  await page.click("#own summary");
  await page.fill("#source", text);
  await page.click("#run");
  await shows(page, `${file} --size 96x64`);
  assert.match(await page.textContent("#remarks"), /nothing sets `gain`/);
  await page.fill("[name=gain]", "1");
  await page.press("[name=gain]", "Enter");
  await shows(page, `${file} --size 96x64 --set gain=1`);

  await page.fill("#source", "#error <img src=x>");
  await page.click("#run");
  assert.match(await page.textContent("#message"), /pasted:1:2: #error < img/);
  await shows(page, `${file} --size 96x64 --set gain=1`);
  assert.doesNotMatch(page.url(), /pasted/);
}, { ...PHONE, deviceScaleFactor: 1 });

onPage("dropped tabs draw through float buffers that repeat and have mipmaps", "demo=sdf&size=96x48", async (page) => {
  const files = {
    "buffer-a.glsl": "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy * 1000., 0, 0); }",
    "image.glsl": `#pragma iChannel0 buffer-a linear repeat
      #pragma iChannel1 buffer-a mipmap
      void mainImage(out vec4 c, vec2 p) {
        c = vec4(texture(iChannel0, p / 30.).xy, textureLod(iChannel1, vec2(0), 9.).x * .99, 1) / 1000.;
      }`,
  };
  const tabs = mkdtempSync(join(folder, "tabs-"));
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(tabs, name), text));
  await page.waitForSelector("#panel");
  await drop(page, files);
  await shows(page, `${tabs} --size 96x48`);
  assert.equal(await page.textContent("#message"), "");
});

onPage("it says so when there is no WebGL", "", (page) => page.getByText("no WebGL").waitFor(), {
  prepare: () => (HTMLCanvasElement.prototype.getContext = () => null),
});

onPage("the device's test passes on ANGLE, and diff reads what it saves", "demo=sdf", async (page) => {
  await page.click("#test");
  await page.waitForSelector("#save", { timeout: 900_000 });
  await page.frameLocator("#report").getByText("48 Pass").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const [ours, theirs] = ["web.json", "native.json"].map((name) => join(folder, name));
  await download.saveAs(ours);
  const saved = JSON.parse(readFileSync(ours));
  assert.match(saved.renderer, /ANGLE/);
  assert.deepEqual(saved.findings.filter((finding) => finding.unfinished), []);
  assert.equal(saved.results.length, 6);
  assert.deepEqual(saved.checks.filter(({ status }) => !["Pass", "NotSupported"].includes(status)), []);
  assert.ok(saved.checks.filter(({ status }) => status === "Pass").length > 450 && saved.score.total > 0);
  writeFileSync(theirs, native("device", "--only", "probes", "--json").stdout);
  assert.match(native("diff", ours, theirs).stdout, /mediump measured bits: 23 -> 10/);
});
