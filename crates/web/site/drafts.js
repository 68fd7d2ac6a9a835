// A visitor's text. It outlives the page, and whatever replaces it can be undone.

import { say } from "./page.js";

/** A tab goes by its own copy, so that two tabs do not undo each other. A new tab gets the latest. */
const STORES = ["sessionStorage", "localStorage"];

export class Draft {
  #key;
  /** The text, and all that it has replaced or been replaced by. An empty one is no text. */
  #versions = [""];
  #at = 0;
  /** Whether nothing has been typed since the text was last replaced. */
  isUntouched = false;

  constructor(name) {
    this.#key = `retro-gles draft ${name}`;
    try {
      const saved = STORES.map((store) => window[store].getItem(this.#key)).find(Boolean);
      if (saved) [this.#at, ...this.#versions] = JSON.parse(saved);
    } catch {
      // The browser allows no storage. The first change says so.
    }
  }

  get text() {
    return this.#versions[this.#at];
  }

  /** Takes a change that the visitor made in the field, where the browser's own undo covers it. */
  type(text) {
    this.#versions[this.#at] = text;
    this.isUntouched = false;
    this.#save();
  }

  /** Puts `text` in the place of the present one, which `go(-1)` brings back. */
  replace(text) {
    if (this.text && this.text !== text) this.#versions.splice(++this.#at, 0, text);
    this.type(text);
    this.isUntouched = true;
  }

  /** Whether there is a version before this one (-1), or after it (1). */
  canGo(by) {
    return this.#at + by in this.#versions;
  }

  go(by) {
    this.#at += by;
    this.isUntouched = true;
    this.#save();
  }

  #save() {
    const saved = JSON.stringify([this.#at, ...this.#versions]);
    for (const store of STORES) {
      try {
        window[store].setItem(this.#key, saved);
      } catch {
        say("This browser's storage is full or switched off. Copy your text before you leave the page.");
      }
    }
  }
}

/**
 * Makes the Undo and Redo buttons in `section`, and their keys, go through the versions of the draft
 * that `getDraft` gives. Each move calls `moved`. Returns a function that brings the buttons up to date.
 */
export function offerUndo(section, getDraft, moved) {
  const [field, undo, redo] = ["textarea", ".undo", ".redo"].map((selector) => section.querySelector(selector));
  const go = (by) => {
    getDraft().go(by);
    moved();
  };
  undo.onclick = () => go(-1);
  redo.onclick = () => go(1);
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    const [button, by] = event.shiftKey ? [redo, 1] : [undo, -1];
    if (!button.checkVisibility() || document.querySelector("dialog[open]")) return;
    // Once there is typing to undo, the keys are the field's own.
    if (!getDraft().isUntouched || (event.target !== field && event.target.matches("[type=text]"))) return;
    event.preventDefault();
    go(by);
  });
  return () => ([undo.hidden, redo.hidden] = [!getDraft().canGo(-1), !getDraft().canGo(1)]);
}
