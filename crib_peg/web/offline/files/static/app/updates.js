// Which version runs, and the line below the tabs that tells of it. A new version is downloaded
// whole, waits until no game is going on, and counts only once it has started: see sw.js.
//
// This loads the page's scripts, so that it still runs if they are broken. Beside it index.html loads
// only send.js, so that the engine starts while they do.

import { button, fill, h } from "../lib/dom.js";
import { storedFiles } from "./folders.js";
import { complete, dropAllBut, forget, keepUnzipped, published, root, setStored, stored } from "./versions.js";

const PLAYED = `crib-peg last move ${root}`;
const A_GAME_LASTS = 6 * 3600 * 1000; // milliseconds since its last move

export const isIos = /iPhone|iPad|iPod|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
export const isInSafari = isIos && !navigator.standalone; // whose storage the home-screen app does not share
const READY = isInSafari
  ? "Ready to work offline in this browser only. If you add it to your home screen, open it from there once with a signal."
  : "Ready to work offline.";
const SAVING = "Saving it for offline use…";

const line = h("div.app-status", { role: "status" });
document.querySelector("header").after(line);
let hasFailed = false;

function say(text, ...controls) {
  line.classList.remove("quiet");
  fill(line, h("span", {}, text), controls);
}

// What is quiet gives up its place to a position or a game, and is on every other screen.
function sayQuietly(...said) {
  say(...said);
  line.classList.add("quiet");
}

export function loading(text, share) {
  if (hasFailed) return;
  // Said only once, or a screen reader would repeat it at every step.
  if (line.textContent !== text) say(text, h("progress", { max: 1, "aria-label": text }));
  line.querySelector("progress").value = share;
}

export function noteGame(isOver) {
  try {
    if (isOver) localStorage.removeItem(PLAYED);
    else localStorage.setItem(PLAYED, Date.now());
  } catch {}
}

function isMidGame() {
  if (/^#\/(follow|play)\/./.test(location.hash)) return true;
  try {
    return Date.now() - Number(localStorage.getItem(PLAYED)) < A_GAME_LASTS;
  } catch {
    return false;
  }
}

function reload() {
  location.reload();
  return new Promise(() => {});
}

async function takeUp(next) {
  await setStored("current", next);
  await forget("next");
  await reload();
}

let ofThisPage = null; // the version that its scripts are of

// If another version is to run, the page is first reloaded.
export async function versionToRun() {
  const [current, next, failed] = await Promise.all(["current", "next", "failed"].map(stored));
  if (ofThisPage) return current && current.version !== ofThisPage.version ? reload() : ofThisPage;
  const isNew = current && next && ![current.version, failed?.version].includes(next.version);
  if (isNew && !isMidGame()) await takeUp(next).catch(() => {}); // with a full disk, this version goes on
  return (ofThisPage = current ?? (await published()));
}

const pageStarts = import("../main.js").then(
  () => true,
  (error) => {
    console.error(error);
    cannotStart("one of its scripts did not load, or is faulty");
  },
);

// For when the engine has started. It never settles unless the page has too.
export async function hasStarted(version) {
  if (!(await pageStarts)) await new Promise(() => {});
  const current = await stored("current");
  if (!current) return;
  if (current.version !== version.version) await reload(); // another tab has changed it
  await forget("tried");
  await setStored("good", version).catch(() => {});
}

export async function cannotStart(why) {
  hasFailed = true;
  // On this reload the service worker falls back on the last good version.
  if (navigator.serviceWorker?.controller && (await stored("tried").catch(() => null))) await reload();
  say(`The app could not be loaded: ${why.replace(/\.$/, "")}.`, button("Try again", reloadAsPublished));
  const hasData = (await storedFiles("data").catch(() => [])).length > 0;
  if (hasData) line.append((await import("./data_panel.js")).exporter());
}

// For a version that will not start, and so can never look for the update that mends it.
async function reloadAsPublished() {
  say("Trying again…");
  try {
    const latest = (await stored("current")) && (await published());
    if (latest && (await complete(latest))) await takeUp(latest);
  } catch {} // with no signal, this version is tried again
  location.reload();
}

async function keepForOffline(running) {
  if (!navigator.serviceWorker) throw new Error("this browser cannot keep it, as in a private window or without HTTPS");
  const hasRoom = await complete(running, (share) => loading(SAVING, share));
  if (!hasRoom) throw new Error("this browser's storage has no room for it");
  if (!(await stored("current"))) for (const which of ["good", "current"]) await setStored(which, running);
  if (navigator.serviceWorker.controller) return;
  await navigator.serviceWorker.register(`${root}sw.js`).catch(() => {
    throw new Error("its script sw.js did not load");
  });
  await navigator.serviceWorker.ready;
}

// On a first visit, the rest is downloaded only once the engine `isIdle`, so that advice comes first.
export async function keepUpToDate(running, isIdle) {
  const isFirstVisit = !navigator.serviceWorker?.controller;
  if (isFirstVisit) {
    loading(SAVING, 0);
    await isIdle;
  }
  try {
    await keepForOffline(running);
  } catch (error) {
    const said = [`Not ready to work offline: ${error.message}.`, button("Try again", () => keepUpToDate(running))];
    return say(...said, button("OK", () => sayQuietly(...said)));
  }
  await keepUnzipped(running).catch(() => {}); // first, since the app may be closed once it is ready
  if (!isFirstVisit) sayQuietly(READY);
  else if (isInSafari) say(READY, button("OK", () => sayQuietly(READY)));
  else {
    say(READY);
    setTimeout(() => line.textContent === READY && sayQuietly(READY), 6000);
  }
  try {
    const latest = await published();
    const isWhole = await complete(latest);
    if (isWhole) await setStored("next", latest);
    const inUse = await Promise.all(["current", "good", "next"].map(stored));
    await dropAllBut(running, ...inUse.filter(Boolean));
    if (!isWhole) sayQuietly(`${READY} There is no room for its update.`);
    else if (latest.version !== running.version) offer(latest, await stored("failed"));
  } catch {} // with no signal, or half an update, this version goes on
}

function offer(next, failed) {
  const update = () => takeUp(next).catch(() => say(`${READY} There is no room for its update.`));
  function draw() {
    if (hasFailed) return;
    if (isMidGame()) sayQuietly(READY);
    else if (next.version !== failed?.version) say(`${READY} An update is ready.`, button("Update", update));
    else sayQuietly(`${READY} An update did not start, so this is the version before it.`, button("Try again", update));
  }
  addEventListener("hashchange", draw);
  draw();
}
