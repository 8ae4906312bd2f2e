// The machine's own Chromium, for the tests that need a browser. CHROMIUM, if set, names its binary.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    String(execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"])).trim();
  // Under this name a page is no secure context, as on a home network.
  const names = "--host-resolver-rules=MAP arena.test 127.0.0.1";
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", names] });
}
