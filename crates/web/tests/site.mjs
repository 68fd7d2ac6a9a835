// Serves the built gallery (scripts/web) on this machine, for the tests.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".gif": "image/gif" };

export const folder = mkdtempSync(join(tmpdir(), "retro-gles-web-"));
export const native = (...words) => spawnSync("target/debug/retro-gles", words, { encoding: "utf8" });

/** `served` lists the files that were asked for, and `onPost` gets whatever a page posts. */
export async function serve(onPost) {
  const served = [];
  const server = createServer(async (request, response) => {
    if (request.method === "POST") return onPost(await text(request)), response.end();
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const file = ["target/web", "crates/web/tests"].map((root) => join(root, path)).find(existsSync);
    if (!file) return response.writeHead(404).end();
    served.push(file);
    const bytes = readFileSync(file);
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "image/png", "Content-Length": bytes.length }).end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { served, origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
