// "Test this device": one task at a time, so that the page stays alive between them.

import instantiate, { DeviceTest } from "./device_test.js";
import { part, recordedPicture } from "./page.js";

const newCanvas = () => document.createElement("canvas");
const dialog = part("results");

/** A token for the test that is under way. One that finds another here has been stopped. */
let running;

/** Opens the last report, or tests the device if there is none. Closing the dialog stops a test. */
export function showTest() {
  if (dialog.open) return;
  dialog.showModal();
  if (!part("report").srcdoc) testDevice();
}

function show(heading, { isRunning = false, message = "" } = {}) {
  [part("test-heading").textContent, part("test-message").textContent] = [heading, message];
  part("progress").hidden = part("task").hidden = !isRunning;
  part("again").hidden = isRunning;
  part("save").hidden = part("report").hidden = isRunning || !part("report").srcdoc;
}

/** The test is a module of its own, so that the first demo need not wait for it. */
const loadTest = () => instantiate().catch(() => {
  throw new Error("The test could not be loaded. Are you offline?");
});

async function testDevice() {
  const self = (running = {});
  let test;
  try {
    show("Testing this device", { isRunning: true });
    part("task").textContent = "Loading…";
    await loadTest();
    if (running !== self) return;
    test = new DeviceTest(newCanvas(), new Date().toISOString());
    const tasks = (part("progress").max = test.remaining());
    while (test.remaining() > 0) {
      part("progress").value = tasks - test.remaining();
      part("task").textContent = `${part("progress").value + 1} of ${tasks}: ${test.next_name()}`;
      const picture = test.needs_picture() ? await recordedPicture(test.next_name()) : new Uint8Array();
      await new Promise((resume) => setTimeout(resume));
      if (running !== self) return;
      test.perform(picture, newCanvas());
    }
    URL.revokeObjectURL(part("save").href);
    part("save").href = URL.createObjectURL(new Blob([test.json()], { type: "application/json" }));
    part("report").srcdoc = test.page();
    show("This device");
  } catch (error) {
    if (running === self) show("The test stopped", { message: error.message });
  } finally {
    test?.free();
  }
}

part("again").onclick = testDevice;
dialog.addEventListener("close", () => {
  running = undefined;
  if (part("report").srcdoc) show("This device");
});
