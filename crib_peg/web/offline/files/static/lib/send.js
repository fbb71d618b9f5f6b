// Sending a request to the engine, in its worker. This takes the place of the server's script.
//
// The engine does one thing at a time. When a request comes, long work gives way to it, and goes on
// afterwards unless it is no longer wanted. With nothing to answer, it reads the rest of its tables,
// and solves a game's endgame ahead.

import { dataPanel, storageNotes } from "../app/data_panel.js";
import { storedFiles } from "../app/folders.js";
import { cannotStart, hasStarted, keepUpToDate, loading, noteGame, versionToRun } from "../app/updates.js";
import { stored, watch } from "../app/versions.js";
import { remembered } from "./storage.js";

export const LARGEST_FILES = 1_000_000; // bytes

const STOPPED = 0;
const LONGEST_START = 180; // seconds with no word from the worker
const IDLE_AFTER = 200; // milliseconds. A screen's next request comes sooner than this
const hasStored = remembered("localStorage", "has stored", null);
const waiting = [];
let [worker, running, isReady, isRetry, endWatch] = [null, null, false, false, () => {}];
let [whenReady, whenIdle, idleTimer, mayHaveIdleWork] = [null, null, null, false];
const isStored = new Promise((done) => (whenReady = done));
const isIdle = new Promise((done) => (whenIdle = done));

const newTicket = () => URL.createObjectURL(new Blob(["wanted"], { type: "text/plain" }));
const giveWay = () => running && URL.revokeObjectURL(running.ticket);

function run(request) {
  running = { ...request, ticket: newTicket() };
  worker.postMessage({ line: running.line, body: running.body, ticket: running.ticket });
}

function next() {
  clearTimeout(idleTimer);
  if (running || !isReady) return;
  if (waiting.length) run(waiting.shift());
  else idleTimer = setTimeout(idle, IDLE_AFTER);
}

function idle() {
  whenIdle();
  if (mayHaveIdleWork && isReady) run({ line: "POST /api/idle", body: "", isIdleWork: true });
}

function finish({ reply: [status, answer], heap }) {
  const request = running;
  giveWay();
  running = null;
  document.documentElement.dataset.heap = heap; // for the benchmark
  if (answer?.view) mayHaveIdleWork = true;
  if (answer?.view && request.body) noteGame(Boolean(answer.view.winner));
  if (request.line.endsWith("put-away")) noteGame(true);
  if (request.isIdleWork) mayHaveIdleWork = status === STOPPED;
  else if (status !== STOPPED) request.done([status, answer]);
  else if (!request.signal?.aborted) waiting.push(request);
  next();
}

// Nothing that was not stored was accepted, so a fresh engine loses nothing.
function fail(why) {
  worker?.terminate();
  endWatch();
  const [wasReady, request] = [isReady, running];
  [running, isReady, mayHaveIdleWork] = [null, false, false];
  request?.fail?.(new Error(`the engine stopped, and is starting again (${why})`));
  if (wasReady) start();
  else cannotStart(why);
}

// The worker's own scripts did not load, or one of them threw.
function onWorkerError(event) {
  if (event.message || isRetry) return fail(event.message || "one of its scripts did not load");
  isRetry = true;
  endWatch();
  start();
}

async function becomeReady(version, ready) {
  await hasStarted(version); // before any request can change what is stored
  endWatch();
  isReady = mayHaveIdleWork = true;
  hasStored.set(ready.isStored);
  whenReady(ready.isStored);
  next();
  keepUpToDate(version, isIdle);
}

async function start() {
  try {
    loading("Starting…", 0);
    // The worker loads its scripts while the version is looked up, and is heard only after that.
    worker = new Worker(new URL("../app/worker.js", import.meta.url), { type: "module" });
    const errs = new Promise((done) => (worker.onerror = done));
    const [version, isKept, tried] = await Promise.all([versionToRun(), stored("current"), stored("tried")]);
    const silence = { seconds: 0 };
    endWatch = watch(LONGEST_START, () => fail("its engine does not answer"), silence);
    errs.then(onWorkerError);
    worker.onmessage = ({ data }) => {
      silence.seconds = 0;
      if (data.failure) fail(data.failure);
      else if (data.progress) running?.signal?.aborted || running?.report?.(data.progress);
      else if (data.reply) finish(data);
      else if (data.ready) becomeReady(version, data.ready).catch((error) => fail(error.message));
      else loading(isKept || data.loaded === 1 ? "Starting…" : "Downloading…", data.loaded);
    };
    worker.postMessage({
      version,
      ticket: newTicket(),
      touchPoints: navigator.maxTouchPoints,
      hasStored: hasStored.get() ?? Boolean(isKept), // version 0.3 kept no note of it
      isTrial: Boolean(tried),
    });
  } catch (error) {
    fail(error.message);
  }
}

export function send(path, body, signal, report) {
  return new Promise((done, fail) => {
    signal?.throwIfAborted();
    const line = `${body === undefined ? "GET" : "POST"} /api/${path}`;
    const request = { line, body: JSON.stringify(body) ?? "", signal, report, done, fail };
    signal?.addEventListener("abort", () => {
      if (running?.done === done) giveWay();
      const place = waiting.findIndex((each) => each.done === done);
      if (place >= 0) waiting.splice(place, 1);
      fail(signal.reason);
    });
    waiting.push(request);
    giveWay();
    next();
  });
}

// Where the browser stores nothing, the games are only in the engine.
const dataFiles = async () => (isReady && !(await isStored) ? (await send("files"))[1] : storedFiles("data"));

export const storageParts = () => [storageNotes(isStored), dataPanel(dataFiles)];

start();
