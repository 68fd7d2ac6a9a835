// The page draws what the native program draws, and tests the device.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PHONE, onPage, shows, site } from "./chromium.mjs";
import { folder, native } from "./site.mjs";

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

onPage("between two steps nothing is drawn", "demo=origami&size=96x64", async (page) => {
  await page.waitForSelector("#panel");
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

onPage("every scene draws, after less than 1 MB", "size=96x64", async (page) => {
  await page.waitForSelector("#panel");
  await page.waitForLoadState("load");
  const bytes = site.served.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(bytes < 1e6, `${bytes} bytes in ${site.served}`);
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
  await page.waitForSelector("#panel");
  assert.match(await page.textContent("#message"), /no scene '<img src=x onerror=alert\(1\)>'/);
  assert.equal(await page.locator("#message *").count(), 0);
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
    await link.evaluate((it) => (it.closest("details").open = true));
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
