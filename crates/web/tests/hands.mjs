// What a person does with keys, a mouse and fingers. All of it goes through the browser's own input.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "./site.mjs";

/** Clicks in a field, and types `text` over all that it holds. */
export async function typeOver(page, selector, text) {
  // The editor is taller than the sheet that shows it.
  await page.click(selector === "#editor" ? "#sheet" : selector);
  await page.keyboard.press("Control+A");
  await page.keyboard.type(text);
}

/** Presses Ctrl+V, with `text` on the clipboard. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+V");
}

/** Opens a menu, and goes to the option with this value by the arrow keys. The page may refuse it. */
export async function choose(page, selector, value, { isRefused = false } = {}) {
  const menu = page.locator(selector);
  const steps = await menu.evaluate((it, value) => [...it.options].findIndex((option) => option.value === value) - it.selectedIndex, value);
  await menu.click();
  for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(steps > 0 ? "ArrowDown" : "ArrowUp");
  await page.keyboard.press("Enter");
  assert.equal(await menu.inputValue() !== value, isRefused);
}

/** Drags the mouse from one place to another. */
export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
}

/** The place at these shares of an element's width and height, once it is in view. */
export async function placeIn(page, selector, across = 0.5, down = 0.5) {
  const it = page.locator(selector).first();
  await it.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await it.boundingBox();
  return [x + across * width, y + down * height];
}

/** Drags a slider's knob near to `value`, and goes the rest of the way by the arrow keys. */
export async function slide(page, selector, value) {
  const slider = page.locator(selector);
  const read = () => slider.evaluate(({ min, max, step, value }) => [min, max, step, value].map(Number));
  const [min, max, step, before] = await read();
  const placeOf = (value) => placeIn(page, selector, (value - min) / (max - min));
  await drag(page, await placeOf(before), await placeOf(value));
  const steps = Math.round((value - (await read())[3]) / step);
  for (let at = 0; at < Math.abs(steps); at++) await page.keyboard.press(steps > 0 ? "ArrowRight" : "ArrowLeft");
  assert.equal(Number(await slider.inputValue()), value);
}

/** Drops `data` on an element from outside the browser. */
async function dropData(page, selector, data) {
  const [session, [x, y]] = [await page.context().newCDPSession(page), await placeIn(page, selector)];
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], dragOperationsMask: 1, ...data } });
  }
}

export const dropText = (page, selector, text) => dropData(page, selector, { items: [{ mimeType: "text/plain", data: text }] });

/** Drops files, given as an object from their names to their text. Returns the folder that holds them. */
export async function dropFiles(page, selector, files) {
  const home = mkdtempSync(join(folder, "dropped-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(home, name), text);
  await dropData(page, selector, { files: Object.keys(files).map((name) => join(home, name)) });
  return home;
}

/** Moves real fingers. `at` gives their places, for a share of the way from 0 to 1. */
export async function swipe(page, at) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, places) => session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  await touch("touchStart", at(0));
  for (let step = 1; step <= 8; step++) await touch("touchMove", at(step / 8));
  // A finger that is lifted as it moves flings the page, which then scrolls on under the next one.
  await page.waitForTimeout(200);
  await touch("touchEnd", []);
}
