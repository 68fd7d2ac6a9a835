// The page draws what the native program draws, and tests the device.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PHONE, onPage, pixelsOf, ready, settled, shows, site } from "./chromium.mjs";
import { choose, dropFiles, paste, slide, typeOver } from "./hands.mjs";
import { folder, native } from "./site.mjs";

onPage("a control changes the picture and the address", "demo=sdf&scene=box&size=320x240", async (page) => {
  await shows(page, "sdf --scene box --size 320x240");
  await choose(page, "[name=coloring]", "plain");
  await slide(page, "[name=offset]", -0.2);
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

onPage("between two steps nothing is drawn", "demo=origami&size=96x64", async (page) => {
  await ready(page);
  const [waiting, stepping] = await page.evaluate(async () => {
    let [now, draws] = [performance.now(), 0];
    performance.now = () => now;
    WebGLRenderingContext.prototype.drawElements = () => draws++;
    const drawsInTenFrames = async (milliseconds) => {
      draws = 0;
      for (let frame = 0; frame < 10; frame++, now += milliseconds) await new Promise(requestAnimationFrame);
      return draws;
    };
    await drawsInTenFrames(0);
    return [await drawsInTenFrames(0), await drawsInTenFrames(20)];
  });
  assert.equal(waiting, 0);
  assert.ok(stepping >= 8, `${stepping}`);
});

/** Gives the page a clock of the test's own. `playFrames(count, milliseconds)` then draws at that pace. */
const withOwnClock = (page) => page.addInitScript(() => {
  let now = 0;
  performance.now = () => now;
  window.playFrames = async (count, milliseconds) => {
    for (let frame = 0; frame < count; frame++) {
      now += milliseconds;
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    }
  };
});
const play = (page, count, milliseconds) => page.evaluate((pace) => playFrames(...pace), [count, milliseconds]);

onPage("at ten frames a second a shader's time keeps to the clock, but for pauses and hiding", "demo=sdf&size=64x48", async (page) => {
  const gauge = `void mainImage(out vec4 c, vec2 p) {
    float inputs[7] = float[](iTime, iTimeDelta, iFrameRate, iDate.x / 100., iDate.y, iDate.z, iDate.w / 3600.);
    float n = floor(inputs[int(p.x) % 7] * 1000. + .5);
    c = vec4(floor(n / 256.), mod(n, 256.), 0, 255) / 255.;
  }`;
  const read = async () => {
    const { bytes } = await pixelsOf(page);
    return Array.from({ length: 7 }, (_, column) => (256 * bytes[4 * column] + bytes[4 * column + 1]) / 1000);
  };
  const isNear = (found, wanted) => assert.ok(Math.abs(found / wanted - 1) < 0.05, `${found}, not ${wanted}`);
  await ready(page);
  await paste(page, gauge);
  await settled(page);
  await play(page, 30, 100);
  const [time, delta, rate, ...date] = await read();
  isNear(time, 3);
  isNear(delta, 0.1);
  isNear(rate, 10);
  assert.deepEqual(date, [20.31, 2, 10, 5.5]);

  await page.click("#pause");
  await play(page, 1, 20_000);
  await page.click("#pause");
  await play(page, 10, 100);
  isNear((await read())[0], 4);
  // A headless browser never hides its tabs, so this event alone is made up.
  await page.evaluate(() => (document.dispatchEvent(new Event("visibilitychange")), playFrames(1, 20_000)));
  await page.click("#test");
  await play(page, 1, 20_000);
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => history.state !== "report");
  await play(page, 10, 100);
  isNear((await read())[0], 5);
}, {
  timezoneId: "Asia/Bangkok",
  async prepare(page) {
    await withOwnClock(page);
    await page.addInitScript(() => (window.Date = class extends Date {
      constructor() {
        super("2031-03-09T22:30:00Z");
      }
    }));
  },
});

onPage("a paused Origami's address gives the very picture", "demo=origami&size=96x64", async (page) => {
  await ready(page);
  await settled(page);
  await play(page, 20, 100);
  await page.click("#pause");
  await page.waitForURL(/frames=/);
  const { time, frames } = Object.fromEntries(new URL(page.url()).searchParams);
  assert.ok(Math.abs(Number(time) + (frames - 1) / 60 - 3) < 0.1, page.url());
  const before = await pixelsOf(page);
  await page.reload();
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.deepEqual(await pixelsOf(page), before);
}, { prepare: withOwnClock });

onPage("every scene draws, after less than 1 MB", "size=96x64", async (page) => {
  await ready(page);
  await page.waitForLoadState("load");
  const bytes = site.served.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(bytes < 1e6, `${bytes} bytes in ${site.served}`);
  const count = await page.locator("#scene option").count();
  assert.equal(count, JSON.parse(native("list", "--json").stdout).demos.flatMap((demo) => demo.scenes).length);
  for (const path of ["fast", "faithful"]) {
    await choose(page, "[name=path]", path);
    for (let index = 0; index < count; index++) {
      await page.click("#next");
      await settled(page);
      assert.equal(await page.textContent("#message"), "", `${path} ${await page.inputValue("#scene")}`);
    }
  }
}, { viewport: { width: 200, height: 300 } });

onPage("a lost context comes back", "demo=labyrinth&size=300x150&frames=20", async (page) => {
  await shows(page, "labyrinth --size 300x150 --frames 20");
  await page.evaluate(() => (window.loser = canvas.getContext("webgl").getExtension("WEBGL_lose_context")).loseContext());
  await page.getByText("context was lost").waitFor();
  await page.evaluate(() => loser.restoreContext());
  await shows(page, "labyrinth --size 300x150 --frames 20");
  assert.equal(await page.textContent("#message"), "");
});

onPage("text from the address stays text", "demo=sdf&scene=<img src=x onerror=alert(1)>", async (page) => {
  await ready(page);
  assert.match(await page.textContent("#message"), /no scene '<img src=x onerror=alert\(1\)>'/);
  assert.equal(await page.locator("#message *").count(), 0);
});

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
  await page.click("#source");
  await paste(page, text);
  await page.click("#run");
  await shows(page, `${file} --size 96x64`);
  assert.match(await page.textContent("#remarks"), /nothing sets `gain`/);
  await typeOver(page, "[name=gain]", "1");
  await page.keyboard.press("Enter");
  await shows(page, `${file} --size 96x64 --set gain=1`);

  await typeOver(page, "#source", "#error <img src=x>");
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
  await ready(page);
  const tabs = await dropFiles(page, "canvas", files);
  await shows(page, `${tabs} --size 96x48`);
  assert.equal(await page.textContent("#message"), "");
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

  // The one test is slow, so the report's own steps are taken on it, at both sizes.
  const report = page.frameLocator("#report");
  for (const viewport of [page.viewportSize(), PHONE.viewport]) {
    await page.setViewportSize(viewport);
    const link = report.locator("a[href^='#case-']").last();
    const target = report.locator(await link.getAttribute("href"));
    if (!await link.isVisible()) await link.locator("xpath=ancestor::details[1]/summary").click();
    await link.click();
    assert.ok(await target.evaluate((it) => it.getBoundingClientRect().top < innerHeight && it.getBoundingClientRect().bottom > 0));
    await page.click("#results form > button:last-child");
    await page.waitForFunction(() => history.state !== "report");
    await page.click("#test");
    assert.ok(await page.isVisible("#save"));
    await report.getByText("48 Pass").waitFor();
  }
  writeFileSync(theirs, native("device", "--only", "probes", "--json").stdout);
  assert.match(native("diff", ours, theirs).stdout, /mediump measured bits: 23 -> 10/);
});
