// "Test this device": one task at a time, so that the page stays alive between them.

import { DeviceTest } from "./retro_gles.js";

const newCanvas = () => document.createElement("canvas");

async function recordedPicture(name) {
  const response = await fetch(`originals/${name}.png`);
  if (!response.ok) throw new Error(`originals/${name}.png could not be loaded (${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

/** `part` finds an element of the page. Closing the dialog stops the test. */
export async function testDevice(part) {
  const show = (done) => {
    part("progress").hidden = done;
    part("save").hidden = part("report").hidden = !done;
  };
  const test = new DeviceTest(newCanvas(), new Date().toISOString());
  let stopped = false;
  part("results").addEventListener("close", () => (stopped = true), { once: true });
  try {
    show(false);
    part("results").showModal();
    part("progress").max = test.remaining();
    while (test.remaining() > 0) {
      part("progress").value = part("progress").max - test.remaining();
      part("task").textContent = test.next_name();
      const picture = test.needs_picture() ? await recordedPicture(test.next_name()) : new Uint8Array();
      await new Promise((resume) => setTimeout(resume));
      if (stopped) return;
      test.perform(picture, newCanvas());
    }
    part("task").textContent = "";
    URL.revokeObjectURL(part("save").href);
    part("save").href = URL.createObjectURL(new Blob([test.json()], { type: "application/json" }));
    part("report").srcdoc = test.page();
    show(true);
  } finally {
    test.free();
  }
}
