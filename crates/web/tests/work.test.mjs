// The page loses none of a visitor's work: no text, no files and no cells.

import assert from "node:assert/strict";
import { PHONE, onBoth, onPage, pixelsOf, ready, settled } from "./chromium.mjs";
import { drag, dropFiles, dropText, paste, placeIn, typeOver } from "./hands.mjs";

const painting = (colour) => `precision mediump float;\nvoid main() { gl_FragColor = vec4(${colour.map((level) => level / 255)}, 1); }`;
const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
const BOX = "demo=sdf&scene=box&size=96x64";

async function expectColour(page, colour) {
  for (let tries = 1; ; tries++) {
    // In the middle, since a canvas that is scaled to fit blends into the page at its edges.
    const { width, height, bytes } = await pixelsOf(page);
    const found = [...bytes.slice(4 * (width * (height >> 1) + (width >> 1))).slice(0, 3)];
    if (String(found) === String(colour) || tries === 20) return assert.deepEqual(found, colour);
  }
}

const expectText = async (page, field, text) => assert.equal(await page.inputValue(field), text);

/** Puts `text` over the scene's shader, in the editor. */
async function edit(page, text) {
  await page.click("#show-code");
  await page.click("#edit");
  await page.click("#sheet");
  await page.keyboard.press("Control+A");
  await paste(page, text);
}

/** Types a shader of the visitor's own, and runs it. */
async function write(page, colour) {
  await page.click("#own summary");
  await typeOver(page, "#source", painting(colour));
  await page.click("#run");
  await expectColour(page, colour);
}

onBoth("the editor takes keys, and Ctrl+Enter runs", BOX, async (page) => {
  await page.click("#show-code");
  await page.click("#edit");
  await typeOver(page, "#editor", `${painting(RED)}?`);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+Enter");
  await expectText(page, "#editor", painting(RED));
  await expectColour(page, RED);
  await page.keyboard.type(" // left");
  await page.keyboard.press("Control+Z");
  assert.doesNotMatch(await page.inputValue("#editor"), /left/);
  assert.match(await page.textContent("#listing"), /vec4\(1,0,0, 1\)/);
});

onPage("both drafts outlive a reload and the tab, and each tab keeps its own", BOX, async (page) => {
  const address = page.url();
  await ready(page);
  await edit(page, painting(RED));
  await page.click("#close-code");
  await write(page, GREEN);
  const expectDrafts = async (tab) => {
    await ready(tab);
    await expectText(tab, "#source", painting(GREEN));
    await tab.click("#show-code");
    await expectText(tab, "#editor", painting(RED));
  };
  const other = await page.context().newPage();
  await other.goto(address);
  await expectDrafts(other);
  await typeOver(other, "#editor", "another");
  await page.reload();
  await expectDrafts(page);
  await page.click("#apply");
  await expectColour(page, RED);
});

onPage("an arrow key after Run moves the caret", BOX, async (page) => {
  await edit(page, painting(RED));
  await page.click("#apply");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" ");
  await expectText(page, "#editor", painting(RED).replace(/}$/, " }"));
  await expectColour(page, RED);
});

onBoth("an edit waits in its scene while others are shown", BOX, async (page) => {
  await edit(page, painting(RED));
  await page.click("#close-code");
  await page.click("#next");
  await page.click("#show-code");
  assert.ok(await page.isVisible("#edit"));
  await page.keyboard.press("ArrowLeft");
  await expectText(page, "#editor", painting(RED));
  assert.ok(await page.isVisible("#editor"));
});

onBoth("Reset can be undone, even after another edit and a reload", BOX, async (page) => {
  await edit(page, painting(RED));
  await page.click("#revert");
  await page.click("#edit");
  await typeOver(page, "#editor", painting(BLUE));
  await page.reload();
  await page.click("#show-code");
  await page.click("#code .undo");
  await expectColour(page, RED);
  await page.click("#code .redo");
  await expectColour(page, BLUE);
});

for (const field of ["#source", "#editor"]) {
  onPage(`a word that is dragged in ${field} moves, and one that is dragged out changes nothing`, BOX, async (page) => {
    const text = "alpha beta gamma delta";
    if (field === "#editor") await edit(page, text);
    else await page.click("#own summary").then(() => typeOver(page, field, text));
    const [left, top] = await placeIn(page, field, 0, 0);
    const first = [left + (field === "#editor" ? 65 : 20), top + 10];
    await page.mouse.dblclick(...first);
    await drag(page, first, await placeIn(page, "canvas"));
    await expectText(page, field, text);
    await page.mouse.dblclick(...first);
    await drag(page, first, [first[0] + 240, first[1]]);
    assert.match(await page.inputValue(field), /^ ?beta gamma delta ?alpha$/);
    assert.equal(await page.textContent("#message"), "");
  });
}

onPage("a slip on a thumbnail leaves the text", BOX, async (page) => {
  await write(page, RED);
  await drag(page, await placeIn(page, "#demos img"), await placeIn(page, "#demos img", 0.7, 0.8));
  await drag(page, await placeIn(page, "#demos a", 0.5, 0.95), await placeIn(page, "canvas"));
  await expectText(page, "#source", painting(RED));
  assert.equal(await page.textContent("#message"), "");
  await page.click("#run");
  await expectColour(page, RED);
});

onBoth("text that is pasted or dropped outside the field can be undone", BOX, async (page) => {
  await write(page, RED);
  await page.click("h1");
  await paste(page, painting(GREEN));
  await expectColour(page, GREEN);
  await page.keyboard.press("Control+Z");
  await expectText(page, "#source", painting(RED));
  await expectColour(page, RED);
  await dropText(page, "h1", "a shopping list");
  await expectText(page, "#source", "a shopping list");
  await page.reload();
  await page.click("#own .undo");
  await expectText(page, "#source", painting(RED));
  await page.click("h1");
  await paste(page, " ");
  await expectText(page, "#source", painting(RED));
});

onPage("a browser that keeps nothing says so, and still runs the text", BOX, async (page) => {
  await page.click("#own summary");
  await typeOver(page, "#source", painting(RED));
  assert.match(await page.textContent("#message"), /Copy your text/);
  await page.click("#run");
  await expectColour(page, RED);
}, {
  prepare: (page) => page.addInitScript(() => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied.", "SecurityError");
    },
  })),
});

onBoth("dropped files outlive the device test, and another scene", BOX, async (page) => {
  await ready(page);
  await dropFiles(page, "canvas", { "a.frag": `#include "b.glsl"`, "b.glsl": painting(BLUE) });
  await expectColour(page, BLUE);
  for (const close of [() => page.click("#results form > button:last-child"), () => page.goBack()]) {
    await page.click("#test");
    await close();
    await page.waitForFunction(() => history.state !== "report");
    await settled(page);
    await expectColour(page, BLUE);
  }
  await page.click("#next");
  await page.getByRole("button", { name: "Run a.frag again" }).click();
  await expectColour(page, BLUE);
});

const SMALL_DESKTOP = { viewport: { width: 900, height: 500 } };

onPage("opening and closing Shader leaves a grown maze whole", "demo=labyrinth&frames=120", async (page) => {
  await page.getByRole("button", { name: "Play" }).waitFor();
  const before = await pixelsOf(page);
  await page.click("#show-code");
  await settled(page);
  assert.ok((await pixelsOf(page)).width < before.width);
  // The address then names the size, which a page of this shape would not choose.
  await page.waitForURL(new RegExp(`size=${before.width}x${before.height}`));
  await page.click("#close-code");
  await settled(page);
  assert.deepEqual(await pixelsOf(page), before);
}, SMALL_DESKTOP);

onPage("a change of the window's size leaves a shader's buffer, and a restart fits the page", "demo=sdf", async (page) => {
  await ready(page);
  await paste(page, `uniform sampler2D backbuffer; uniform vec2 mouse;
    void main() { gl_FragColor = max(texture2D(backbuffer, vec2(.5)), vec4(mouse.x < .2, 0, 1, 1)); }`);
  await expectColour(page, BLUE);
  await drag(page, await placeIn(page, "canvas", 0.1), await placeIn(page, "canvas", 0.11));
  await expectColour(page, [255, 0, 255]);
  await drag(page, await placeIn(page, "canvas", 0.8), await placeIn(page, "canvas", 0.9));
  await page.setViewportSize({ width: 1000, height: 560 });
  await settled(page);
  await expectColour(page, [255, 0, 255]);
  await page.click("#restart");
  await expectColour(page, BLUE);
  await page.waitForFunction(() => canvas.width === stage.clientWidth);
}, SMALL_DESKTOP);

onPage("turning a phone and back leaves cells that were sown at frame 1", "demo=life&set=start=soup&set=density=0&frames=1", async (page) => {
  await page.getByRole("button", { name: "Play" }).waitFor();
  const empty = await pixelsOf(page);
  for (const share of [0.05, 0.95]) await page.touchscreen.tap(...await placeIn(page, "canvas", share, share));
  await settled(page);
  const sown = await pixelsOf(page);
  assert.notDeepEqual(sown, empty);
  assert.match(await page.textContent("#departures"), /cannot repeat cells that were sown/);
  // On its side the stage is wider and lower, as a phone's is under the browser's bars.
  for (const viewport of [{ width: 800, height: 290 }, PHONE.viewport]) {
    await page.setViewportSize(viewport);
    await settled(page);
  }
  assert.deepEqual(await pixelsOf(page), sown);
}, PHONE);
