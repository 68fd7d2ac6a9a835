// A visitor's ordinary jobs, each on a phone and on a desktop.

import assert from "node:assert/strict";
import { onBoth, onPage, ready, shows } from "./chromium.mjs";
import { choose, slide, swipe, typeOver } from "./hands.mjs";

const setting = (page, name) => page.locator(`[name=${name}]`).inputValue().then(Number);
const scrollPanel = (page) => page.locator("#renderer").scrollIntoViewIfNeeded();
const loseContext = (page) => page.evaluate(() => canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext());

/** Waits for `locator`, and checks that all of it is on the screen with nothing over it. */
async function isInView(locator) {
  await locator.waitFor();
  assert.ok(await locator.evaluate((it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const isWithin = left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5;
    return isWithin && it.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  }), String(locator));
}

onBoth("the first screen says what this is, and has the demos, the test and help", "demo=sdf", async (page) => {
  await ready(page);
  for (const part of ["header p", "#test", "#demos a", "#show-help"]) await isInView(page.locator(part).first());
  assert.match(await page.textContent("#adds"), /how far/);
  await page.click("#show-help");
  await isInView(page.getByText("sows cells in Life"));
});

onBoth("a paused maze is paused there after a reload", "demo=labyrinth&size=300x150&frames=20", async (page) => {
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForURL((url) => !url.searchParams.has("frames"));
  await page.click("#pause");
  await page.waitForURL(/frames=/);
  const frames = new URL(page.url()).searchParams.get("frames");
  assert.ok(frames > 20);
  await page.reload();
  await shows(page, `labyrinth --size 300x150 --frames ${frames}`);
  assert.equal(await page.textContent("#pause"), "Play");
});

onBoth("Back undoes a change of scene, and closes the test", "demo=sdf&scene=box&size=320x240", async (page) => {
  await slide(page, "[name=offset]", -0.2);
  await page.click("#next");
  await page.waitForURL((url) => url.searchParams.get("scene") !== "box");
  await page.click("#test");
  await page.getByText(/^\d+ of \d+: /).waitFor();
  await page.goBack();
  await page.waitForSelector("#results", { state: "hidden" });
  await page.goBack();
  await shows(page, "sdf --scene box --size 320x240 --set offset=-0.2");
});

onBoth("a reason is in view however far the panel is scrolled", "demo=landscape&scene=fbm-octaves&size=64x48", async (page) => {
  await choose(page, "[name=emulate]", "mali400", { isRefused: true });
  await scrollPanel(page);
  await isInView(page.locator("#message"));
  await page.context().setOffline(true);
  await page.click("#test");
  await isInView(page.getByText("Are you offline?"));
  await page.click("#results form > button:last-child");
  await scrollPanel(page);
  await loseContext(page);
  await isInView(page.getByText("context was lost"));
});

async function showsStandIns(page, advice) {
  await isInView(page.getByText(advice));
  await isInView(page.locator("#stand-ins img").first());
  assert.equal(await page.locator("#stand-ins img").count(), 6);
  assert.ok(await page.isDisabled("#test") && await page.isDisabled("#scene"));
}

onBoth("a context that stays lost gives advice and pictures", "demo=sdf", async (page) => {
  await ready(page);
  await loseContext(page);
  await showsStandIns(page, "Close other tabs");
});

onBoth("no WebGL gives advice and pictures", "", (page) => showsStandIns(page, "no WebGL"), {
  prepare: (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)),
});

onBoth("a swipe from a slider only scrolls, and a slide sets it", "demo=life&set=start=soup&size=64x48&frames=9", async (page) => {
  await page.getByRole("button", { name: "Play" }).waitFor();
  const slider = page.locator("[name=density]");
  const place = async () => (await slider.evaluate((it) => it.scrollIntoView({ block: "center" })), slider.boundingBox());
  const [before, from] = [await setting(page, "density"), await place()];
  await swipe(page, (share) => [[from.x + 0.9 * from.width, from.y + from.height / 2 + 90 * share]]);
  await page.waitForFunction((y) => document.querySelector("[name=density]").getBoundingClientRect().y > y, from.y);
  assert.equal(await setting(page, "density"), before);
  await shows(page, "life --set start=soup --size 64x48 --frames 9 --seed 0");
  const { x, y, width, height } = await place();
  await swipe(page, (share) => [[x + (0.5 + 0.4 * share) * width, y + height / 2]]);
  await page.waitForURL(/density/);
}, { hasTouch: true });

onPage("a tablet shows whole shapes", "demo=sdf&scene=box-minus-circle", async (page) => {
  const canvas = page.locator("canvas");
  await isInView(canvas);
  const { width, height } = await canvas.boundingBox();
  assert.ok(width >= 1.25 * height - 1 && width > 700, `${width}x${height}`);
}, { viewport: { width: 768, height: 1024 } });

onBoth("a link's size fits, can be cleared, and stays with its scene", "demo=sdf&size=1500x900", async (page) => {
  await isInView(page.locator("canvas"));
  await page.click("#next");
  await page.waitForURL((url) => !url.searchParams.has("size"));
  await page.goBack();
  await page.click("#unpin");
  await page.waitForURL((url) => !url.searchParams.has("size"));
});

onBoth("one wrong value loses nothing else", "demo=sdf&scene=box&path=fsat&emulate=off&set=offset=-0.2", async (page) => {
  await ready(page);
  const message = await page.textContent("#message");
  assert.match(message, /fsat.*fast.*faithful/s);
  assert.doesNotMatch(message, /emulate/);
  assert.equal(await setting(page, "offset"), -0.2);
});

onBoth("a pinch zooms the mesh and does not turn it", "demo=perlin_mesh&size=300x200&frames=1", async (page) => {
  await ready(page);
  const { x, y } = await page.locator("canvas").boundingBox();
  await swipe(page, (share) => [[x + 130 - 60 * share, y + 100], [x + 170 + 60 * share, y + 100]]);
  await page.waitForURL(/zoom/);
  assert.ok(await setting(page, "zoom") > 1.5);
  assert.equal(await setting(page, "turn"), 0);
}, { hasTouch: true });

onBoth("a trackpad zooms Life", "demo=life&frames=1", async (page) => {
  await page.hover("canvas");
  for (let step = 0; step < 15; step++) await page.mouse.wheel(0, -8);
  await page.waitForURL(/zoom%3D2/);
});

onBoth("a load shows its progress, or why it failed", "", async (page) => {
  await isInView(page.locator("#loading"));
  page.fail();
  await isInView(page.getByText("could not be loaded"));
  await page.click("#reload");
  await ready(page);
}, {
  prepare(page) {
    const failure = new Promise((fail) => (page.fail = fail));
    return page.route("**/*.wasm", (route) => failure.then(() => route.abort()), { times: 1 });
  },
});

onBoth("a step's shader is marked, edited and run, with an error at its line", "demo=labyrinth&scene=flood&size=96x64", async (page) => {
  await page.click("#show-code");
  assert.match((await page.locator("#listing .added").allTextContents()).join(), /texture2D/);
  await page.click("#edit");
  const painting = (colour) => `precision mediump float;\nvoid main() {\n  gl_FragColor = vec4(${colour});\n}`;
  const before = await page.locator("canvas").screenshot();
  await typeOver(page, "#editor", painting("slip"));
  await page.click("#apply");
  assert.match(await page.textContent("#listing .wrong"), /slip/);
  await typeOver(page, "#editor", painting("1, 0, 1, 1"));
  await page.click("#apply");
  assert.equal(await page.textContent("#message"), "");
  assert.notDeepEqual(await page.locator("canvas").screenshot(), before);
});

onBoth("the wipe draws a recorded case, and its seam moves", "demo=sdf&scene=box", async (page) => {
  await page.click("#show-wipe");
  await page.getByText(/^sdf-box.*: /).waitFor();
  const before = await page.locator("canvas").screenshot();
  await slide(page, "#seam", 0.2);
  assert.notDeepEqual(await page.locator("canvas").screenshot(), before);
});
