// The page and its device test in the other two engines. It needs an X display.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, serve } from "./site.mjs";

const home = mkdtempSync(join(folder, "home-"));
// Firefox would call home, and refuses a software renderer.
const preferences = { "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "webgl.force-enabled": true,
  "browser.aboutwelcome.enabled": false, "datareporting.policy.dataSubmissionEnabled": false, "termsofuse.bypassNotification": true };
writeFileSync(join(home, "user.js"), Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));

const BROWSERS = {
  Firefox: ["firefox-esr", "--no-remote", "--profile", home],
  WebKit: [execSync("ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser", { encoding: "utf8" }).split("\n")[0]],
};

for (const [name, [program, ...words]] of Object.entries(BROWSERS)) {
  test(`${name} draws every scene, and passes the device's test`, { timeout: 1_800_000 }, async (context) => {
    let report;
    const seen = new Promise((resolve) => (report = resolve));
    const site = await serve(report);
    const browser = spawn(program, [...words, `${site.origin}/harness.html`], { env: { ...process.env, HOME: home }, stdio: "ignore" });
    context.after(() => (browser.kill(), site.close()));
    browser.on("exit", (status) => report(JSON.stringify({ messages: [`it ended with status ${status}`] })));
    const { messages, results } = JSON.parse(await seen);
    assert.deepEqual(messages, []);
    writeFileSync(`target/web-${name}.json`, JSON.stringify(results));
    assert.ok(results.cases.length >= 48);
    assert.deepEqual([...results.cases, ...results.checks].filter(({ status }) => status === "Fail" || status === "Crash"), []);
  });
}
