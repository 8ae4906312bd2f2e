// The page as an arena serves it: over plain HTTP, and behind the reverse proxy of the manual.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import {
  MARKUP,
  PHONE,
  assertOnFirstScreen,
  button,
  cell,
  choose,
  heading,
  look,
  pause,
  press,
  ready,
  see,
  start,
  tab,
  useSmallRules,
  visit,
} from "./board.js";
import { here, startArena } from "./hosts.js";

async function withArena(flags, body) {
  const arena = await startArena(flags);
  try {
    await body(arena, arena.address.replace("127.0.0.1", "arena.test"));
  } finally {
    await arena.stop();
  }
}

const hashOf = async (page, name) => new URL(await page.getByRole("textbox", { name }).inputValue()).hash;
const moves = (page) => page.locator(".moves li");
const openCell = (page) =>
  page.locator(".scene:has(.yours) .front.target button.cell:not(.miss, .hit, .sunk, .closed)").first();

async function invite(page, name) {
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await press(page, "Get the link");
  await heading(page, "Send this link");
  await ready(page);
  return hashOf(page, "Link for your friend");
}

/** Whoever's turn it is shoots, and all see it. */
async function playOneMove(players, spectators = []) {
  const made = await moves(players[0]).count();
  const turns = await Promise.all(players.map((page) => page.locator(".status.yours").count()));
  const shooter = players[turns.indexOf(1)];
  await ready(shooter);
  await openCell(shooter).press("Enter");
  for (const page of [...players, ...spectators]) await moves(page).nth(made).waitFor({ state: "attached" });
}

async function playToTheEnd(players, spectators) {
  while (!(await button(players[0], "Rematch").isVisible())) await playOneMove(players, spectators);
  await Promise.all(players.map(ready));
}

test("two browsers play a whole game, through a reload and a killed server, and then a rematch", () =>
  withArena([], (arena, address) =>
    visit(address, "", PHONE, async (ann) => {
      assert.equal(await ann.evaluate(() => isSecureContext), false);
      await look(ann, "arena-lobby");
      const invitation = await invite(ann, MARKUP);
      await press(ann, "Copy");
      await button(ann, "Copied").waitFor();
      await look(ann, "arena-link");
      await press(ann, "Links");
      const forSpectators = await hashOf(ann, "Link for spectators");
      await press(ann, "Close");

      await visit(address, `${invitation}).`, PHONE, async (bo) => {
        await heading(bo, `${MARKUP} invites you`);
        await look(bo, "arena-invited");
        await bo.getByRole("textbox", { name: "Your name" }).fill("Bo");
        await start(bo);
        await heading(ann, "Your turn");
        await ready(ann);
        await assertOnFirstScreen(ann, ".front .board");
        assert.equal(await button(ann, "Hint").count(), 0);

        await visit(address, forSpectators, {}, async (spectator) => {
          await spectator.locator(".scene").waitFor();
          for (let move = 0; move < 6; move++) await playOneMove([ann, bo], [spectator]);
          await look(ann, "arena-game");
          await look(spectator, "arena-spectator");
          assert.equal(await spectator.locator("button.cell").count(), 0);

          await bo.reload();
          await moves(bo).nth(5).waitFor({ state: "attached" });
          await arena.kill();
          await see(bo, "No connection");
          await ready(ann);
          await openCell(ann).press("Enter");
          await see(ann, "No connection. Trying again");
          assert.equal(await ann.getByRole("alert").count(), 0);
          await arena.start();
          await ann.getByText("No connection. Trying again").waitFor({ state: "detached" });
          await playToTheEnd([ann, bo], [spectator]);
          await heading(spectator, /wins$/);
        });

        await press(bo, "Rematch");
        await see(bo, "This is your last fleet");
        await press(bo, "I am ready");
        await see(ann, "Bo wants a rematch.");
        await look(ann, "arena-over");
        await press(ann, "Rematch");
        await press(ann, "I am ready");
        await heading(bo, "Your turn");
        assert.match(await bo.locator(".score").textContent(), /(1\W+0|0\W+1) Bo ·/);
        await press(bo, "Resign");
        await sleep(450);
        await bo.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
        await see(ann, "Bo resigned.");
        await see(bo, "You resigned.");
      });

      await tab(ann, "Review");
      await ann.locator(".library li").nth(1).waitFor();
      await ann.locator(".library li button").nth(2).click();
      await ann.locator(".graph").waitFor();
    }),
  ));

test("a seat outlasts its tab, follows its secret link, and goes to nobody else", () =>
  withArena([], (_, address) =>
    visit(address, "", {}, async (first) => {
      await useSmallRules(first);
      const invitation = await invite(first, "Ann");
      const context = first.context();
      await first.goto("about:blank");
      let friendsSeat;
      await visit(address, invitation, {}, async (friend) => {
        await start(friend);
        await press(friend, "Links");
        friendsSeat = await hashOf(friend, "Your own seat");
      });

      const ann = await context.newPage();
      await ann.goto(address + invitation);
      await heading(ann, "Your turn");
      const borrowed = await context.newPage();
      await borrowed.goto(address + friendsSeat);
      await heading(borrowed, "Ann to shoot");
      await borrowed.close();
      await ann.reload();
      await heading(ann, "Your turn");
      await press(ann, "My games");
      await ready(ann);
      await ann.getByRole("link", { name: "Player 2" }).click();
      await press(ann, "Links");
      const own = await hashOf(ann, "Your own seat");
      assert.ok(!ann.url().includes(own));

      await visit(address, own, PHONE, async (phone) => {
        await heading(phone, "Your turn");
        await ready(phone);
        await cell(phone.locator(".front"), "A1").click();
        await heading(ann, "Player 2 to shoot");
      });
      await visit(address, invitation, {}, (late) => see(late, /so you are watching.*your own game/));
      await visit(address, "#play?game=0123", {}, (lost) => see(lost, "no such game"));
    }),
  ));

test("over days: the list of games, the tab's title, a name, a friend who has left, and a backup", () =>
  withArena([], (arena, address) =>
    visit(address, "", PHONE, async (ann) => {
      await assertOnFirstScreen(ann, ".named input");
      const invitation = await invite(ann, "Ann");
      await see(ann, "Safari after a week");
      const toBeforeBo = arena.backUp();
      await visit(address, invitation, PHONE, async (bo) => {
        await start(bo);
        await see(ann, "Player 2 is here");
        await playOneMove([ann, bo]);
        await toBeforeBo();
        await heading(ann, "Send this link");
        await heading(bo, "Ann invites you");
        await ready(bo);
        await start(bo);
        await heading(ann, "Your turn");

        const toTheStart = arena.backUp();
        for (let move = 0; move < 5; move++) await playOneMove([ann, bo]);
        await toTheStart();
        for (const page of [ann, bo]) await moves(page).first().waitFor({ state: "detached" });
        await playOneMove([ann, bo]);
        await see(bo, /^Ann: A1/);
        assert.deepEqual([await ann.title(), await bo.title()], ["Dreadfish", "● Your turn · Dreadfish"]);
        await press(bo, "More");
        await pause(bo);
        await press(bo, "My name");
        await bo.getByRole("textbox", { name: "Your name" }).fill("Bo");
        await pause(bo);
        await press(bo, "Save");
        await heading(ann, "Bo to shoot");
        await playOneMove([ann, bo]);

        await press(ann, "My games");
        await ready(ann);
        await press(ann, "New game");
        await ready(ann);
        await invite(ann, "Ann");
        await ann.goto("about:blank");
        await ann.goto(address);
        await ann.locator(".rooms li").nth(1).waitFor();
        assert.deepEqual(await ann.locator(".rooms .stage").allTextContents(), ["Your turn", "Has yet to join"]);
        assert.match(await ann.locator(".rooms li").first().innerText(), /Bo[^]*Classic · 0\W+0/);
        assert.equal(await ann.title(), "● Your turn · Dreadfish");
        await look(ann, "arena-home");

        await see(bo, "Ann is away");
        await look(bo, "arena-away");
        await press(bo, "Call off");
        await pause(bo);
        await press(bo, "Call it off");
        await see(bo, "You called the game off.");
        await ready(bo);
        await press(bo, "Review");
        await bo.getByRole("button", { name: /^Bo/, pressed: true }).waitFor();
      });
      await ann.getByRole("link", { name: /Called off/ }).click();
      await see(ann, "Bo called the game off.");
      await ann.goBack();
      await heading(ann, "My games");
    }),
  ));

test("a bot's page tells whether its new version is better, and a final is there to be read", () =>
  withArena(["--rules", "size 5x5 fleet 3,2", "--pace", "200"], (arena, address) =>
    visit(address, "#ladder", PHONE, async (page) => {
      const gamesOf = async (name) =>
        (await (await fetch(`${arena.address}ladder.json`)).json()).engines.find((engine) => engine.name === name)
          ?.games ?? 0;
      for (const [name, level] of [
        ["Ada", 1],
        ["Ada (v2)", 8],
      ]) {
        arena.join("Ada", [`option.Level=${level}`]);
        while ((await gamesOf(name)) < 80) await sleep(100);
      }
      await page.getByRole("link", { name: "Ada (v2)" }).click();
      await see(page, "Better than Ada");
      const listed = await page.locator(".played").innerText();
      await page.getByRole("button", { name: /New games: [1-9]/ }).waitFor();
      assert.equal(await page.locator(".played").innerText(), listed);
      await press(page, "Review its latest games");
      await see(page, "Lost hunting for ships");
      await look(page, "arena-version");

      arena.join("Bo", ["option.Level=2"]);
      while ((await gamesOf("Bo")) < 1) await sleep(100);
      arena.host("final", "--games", "4", "--title", MARKUP);
      await tab(page, "Ladder");
      await page.getByRole("link", { name: MARKUP }).click();
      await heading(page, "Cross-table");
    }),
  ));

test("the ladder is live, leads to a bot's games, and lets a person challenge it", () =>
  withArena(["--rules", "size 3x3 fleet 2"], (arena, address) =>
    visit(address, "#ladder", PHONE, async (page) => {
      await see(page, "Dreadfish 9");
      arena.join(MARKUP, ["option.Level=2"]);
      await see(page, "connected");
      await see(page, /Games: [1-9]/);
      await look(page, "arena-ladder");
      await page.getByRole("link", { name: MARKUP }).click();
      await button(page, "Game 1").waitFor();
      await look(page, "arena-bot");
      await press(page, "Game 1");
      await page.locator(".graph").waitFor();
      await page.goBack();

      await press(page, "Challenge");
      await ready(page);
      await start(page);
      const end = button(page, "Rematch");
      while ((await openCell(page).or(end).first().waitFor(), !(await end.isVisible()))) {
        const made = await moves(page).count();
        await openCell(page).press("Enter");
        await moves(page).nth(made).waitFor({ state: "attached" });
      }
      await see(page, MARKUP);

      await press(page, "My games");
      await ready(page);
      await press(page, "New game");
      await ready(page);
      await choose(page, "Opponent", "Dreadfish");
      await start(page);
      await openCell(page).press("Enter");
      await page.locator(".moves li", { hasText: "Dreadfish 3" }).waitFor({ state: "attached" });
    }),
  ));

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** nginx with the manual's `location`, and a certificate of its own. */
async function startProxy(arena, folder) {
  const [certificate, key, settings] = ["certificate.pem", "key.pem", "nginx.conf"].map((name) => join(folder, name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  const extensions = ["subjectAltName=DNS:localhost", "basicConstraints=CA:FALSE"].flatMap((text) => ["-addext", text]);
  execFileSync("openssl", [...request, ...extensions, "-keyout", key, "-out", certificate], { stdio: "pipe" });
  const [, location] = readFileSync(here("../../docs/hosting.md"), "utf8").match(/```nginx\n([^`]*)```/);
  const port = await freePort();
  const kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    settings,
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${kinds.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate ${certificate}; ssl_certificate_key ${key};
        ${location.replace("http://127.0.0.1:7440/", arena.address)}
      }
    }`,
  );
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const proxy = spawn("nginx", ["-p", folder, "-c", settings, "-e", "stderr"], { env, stdio: "ignore" });
  const isUp = () => once(connect(port, "127.0.0.1").end(), "connect").then(Boolean, () => false);
  while (!(await isUp())) assert.equal(await sleep(50, proxy.exitCode), null);
  return { proxy, certificate, address: `https://localhost:${port}/battleship` };
}

test("friends and a bot reach it through nginx, with TLS and under a path", () =>
  withArena([], async (arena) => {
    const folder = mkdtempSync(join(tmpdir(), "dreadfish-"));
    const { proxy, certificate, address } = await startProxy(arena, folder);
    const options = { ignoreHTTPSErrors: true };
    try {
      arena.join("Ada", ["option.Level=2"], { address, env: { SSL_CERT_FILE: certificate } });
      await visit(address, "", options, async (ann) => {
        await useSmallRules(ann);
        await visit(address, `/${await invite(ann, "Ann")}`, options, async (bo) => {
          await start(bo);
          await heading(ann, "Your turn");
          await playToTheEnd([ann, bo]);
        });
        await tab(ann, "Ladder");
        await see(ann, /Games: [1-9]/);
        await see(ann, `dreadfish join ${address}/ --token`);
      });
    } finally {
      proxy.kill();
      await once(proxy, "exit");
      rmSync(folder, { recursive: true });
    }
  }));
