// The engine: Python, in a thread of its own. It answers one request at a time, and only once all
// that the request changed has been stored.

import { canStore, storedFolder, writeFile } from "./folders.js";
import { bytesOf, isGzipped, missing, root, unzipped } from "./versions.js";

const TABLES = "engine/tables/";
const TABLES_IN_PYTHON = "/lib/app/crib_peg/tables/data/";
const NOT_DOWNLOADED = 1; // in place of a status
const EVERY = 50; // milliseconds between reports, and between looks at whether to stop
const NEEDS_NO_DATA = /\/api\/(advice|analysis|count|discard|options|position|solve)$/;
const FULL = "this browser's storage is full, so that was not taken. Make room, and try again";
const SHUT =
  "this browser has shut the app's storage, so nothing can be read or entered. " +
  "Close the app and open it again, or restart the device. Do not clear its data, where your games are";

function unpack(files, bundle, folder) {
  const bytes = new Uint8Array(bundle);
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    writeFile(files, `${folder}/${name}`, bytes.subarray(at, (at += size)));
  }
}

function seldom(action, between = undefined) {
  let last = performance.now();
  return (...given) => {
    if (performance.now() - last < EVERY) return between;
    last = performance.now();
    return action(...given);
  };
}

async function startPython(file, version) {
  const script = (name) => file(`engine/${name}.js`).then(() => import(`${root}engine/${name}.js`));
  // This is begun at once, so that it is done by the time that Pyodide asks for it.
  const wasm = file("engine/pyodide.asm.wasm.bin");
  const compiled = WebAssembly.compileStreaming(wasm);
  const [library, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    file("engine/python.zip.bin"),
    script("pyodide"),
    script("pyodide.asm"),
  ]);
  // Pyodide fetches these two by name.
  const given = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": library };
  const fromTheNetwork = fetch;
  globalThis.fetch = async (url, options) => given[String(url).split("/").at(-1)] ?? fromTheNetwork(url, options);
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    if ((await source) !== (await wasm)) return instantiateStreaming(source, imports);
    const instance = compiled.then((module) => WebAssembly.instantiate(module, imports));
    // Pyodide only logs a failure here, as when memory runs out, and then waits for ever.
    instance.catch(reportFailure);
    return { instance: await instance, module: await compiled };
  };
  const python = await loadPyodide({
    indexURL: `${root}engine/`,
    createPyodideModule,
    lockFileContents: new TextDecoder().decode(await file("engine/lock.json")),
    env: { PYTHONOPTIMIZE: "2", CRIB_PEG_DATA: "/data", CRIB_PEG_CACHE: `/cache/${version}` },
  });
  globalThis.fetch = fromTheNetwork;
  return python;
}

// A strategy is in many files, in a folder of its own. A start downloads none of those, and reads
// only the ones that usual advice needs.
const isForUsualAdvice = (name) => name.startsWith(`${TABLES}nemesis/`);
const isPartOfAStrategy = (name) => name.startsWith(TABLES) && name.includes("/", TABLES.length);

// Puts tables where Python reads them. `load` downloads those that it must, and `loadKept` none.
function tableLoader(files, version, file) {
  const absent = new Set(Object.keys(version.files).filter((name) => name.startsWith(TABLES)));
  async function put(name) {
    writeFile(files, name.replace(TABLES, TABLES_IN_PYTHON), new Uint8Array(await file(name)));
    absent.delete(name);
  }
  const load = (isAskedFor) => Promise.all([...absent].filter(isAskedFor).map(put));
  async function loadKept() {
    const toCome = absent.size ? await missing(version) : [];
    await load((name) => !toCome.includes(name));
  }
  return { load, loadKept };
}

async function start({ version, ticket, touchPoints, hasStored, isTrial }) {
  // Pyodide avoids a feature that crashes iOS. It knows an iPad by this, which a worker lacks.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  const names = Object.keys(version.files).filter((name) => name.startsWith("engine/") && !isPartOfAStrategy(name));
  const size = names.reduce((sum, name) => sum + version.files[name].size, 0);
  let done = 0;
  const report = seldom(() => postMessage({ loaded: done / size }));
  const read = (name) => (isGzipped(name) ? unzipped : bytesOf)(version, name, (n) => report((done += n)));
  const fetching = new Map(names.map((name) => [name, read(name)]));
  const file = (name) => fetching.get(name) ?? bytesOf(version, name);
  async function readKeptParts() {
    const toCome = await missing(version);
    const kept = Object.keys(version.files).filter((name) => isForUsualAdvice(name) && !toCome.includes(name));
    for (const name of kept) fetching.set(name, bytesOf(version, name));
  }
  const [python, isStored, bundle] = await Promise.all([
    startPython(file, version.version),
    hasStored || canStore(), // storage that has ever worked is never done without
    file("engine/lib.bin").then((response) => response.arrayBuffer()),
    ...fetching.values(),
    readKeptParts(),
  ]);
  postMessage({ loaded: 1 });
  unpack(python.FS, bundle, "/lib/app");
  const tables = tableLoader(python.FS, version, file);
  const cache = storedFolder(python.FS, "cache");
  await Promise.all([tables.load((name) => fetching.has(name)), cache.catchUp().catch(() => {})]);
  fetching.clear();
  python.runPython(`
import gc, sys
sys.path.insert(0, "/lib/app")
gc.disable()
from crib_peg.web.offline import engine
gc.freeze()
gc.enable()`);
  const engine = python.globals.get("engine");
  const data = storedFolder(python.FS, "data", () => engine.service.close());
  if (isTrial) {
    // Unlike the page's first request, this one loads the code of games and of study too.
    const [status, advice] = JSON.parse(engine.respond("POST /api/advice", '{"hand": "A4KK"}', () => {}, () => true));
    if (status !== 200) throw new Error(advice.error);
  }
  engine.drop_old_caches();
  return { python, engine, data, cache, tables, isStored, isLooking: isWanted(ticket) };
}

// The page revokes `ticket` to say so. No message can be read while Python runs.
function isWanted(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const refusal = (error) => [400, { error }];
const storageRefusal = (error) => refusal(error?.name === "QuotaExceededError" ? FULL : SHUT);

// As `respond`, but on the latest data, and only once its changes are stored.
async function respondAndStore({ data, cache }, line, respond) {
  for (;;) {
    try {
      await data.catchUp();
    } catch (error) {
      return NEEDS_NO_DATA.test(line) ? respond() : storageRefusal(error);
    }
    const reply = respond();
    try {
      if (reply[0] === NOT_DOWNLOADED) data.abandonChanges();
      else if (!(await data.save("strict"))) continue;
    } catch (error) {
      return storageRefusal(error);
    }
    const isKept = await cache.save("relaxed").catch(() => false); // it can all be worked out again
    if (!isKept) await cache.catchUp().catch(() => {});
    return reply;
  }
}

// A request that comes to a table which is not yet here is undone, and made again once it is.
// So that this is rare, every table that has been downloaded is read then, and when the engine is idle.
async function answer(started, { line, body, ticket }) {
  const { engine, data, tables, isStored, isLooking } = started;
  if (line === "GET /api/files") return [200, data.all()]; // for an export, where nothing is stored
  const report = seldom((share, status) => postMessage({ progress: { share, status } }));
  const isStillWanted = () => seldom(() => !isLooking || isWanted(ticket), true);
  const respond = () => JSON.parse(engine.respond(line, body, report, isStillWanted()));
  // Undoing goes back to what is stored, and an open drill is not.
  const canBeUndone = NEEDS_NO_DATA.test(line) || (isStored && !line.includes("/api/drills"));
  let isNeeded = () => !canBeUndone;
  for (let isAgain = false; ; isAgain = true) {
    try {
      await tables.load(isNeeded);
      if (isAgain || line === "POST /api/idle") await tables.loadKept();
    } catch (error) {
      return refusal(`that needs a part of the app which is still to be downloaded, and ${error.message}`);
    }
    const reply = isStored ? await respondAndStore(started, line, respond) : respond();
    if (reply[0] !== NOT_DOWNLOADED) return reply;
    const name = reply[1].replace(TABLES_IN_PYTHON, TABLES);
    if (isNeeded(name)) throw new Error(`the app was built without ${name}`);
    isNeeded = (each) => each === name;
  }
}

function reportFailure(error) {
  const said = String(error?.message ?? error).trim().split("\n").at(-1);
  const isOutOfMemory = /out of memory|allocat|MemoryError/i.test(said);
  postMessage({ failure: isOutOfMemory ? "there is not enough memory, so close other tabs and apps" : said });
  console.error(error);
}

let started = null;

onunhandledrejection = (event) => started || reportFailure(event.reason);
onmessage = async ({ data: message }) => {
  try {
    if (message.version) {
      started = await start(message);
      postMessage({ ready: { isStored: started.isStored } });
    } else {
      const reply = await answer(started, message);
      postMessage({ reply, heap: started.python._module.HEAPU8.length });
    }
  } catch (error) {
    reportFailure(error);
  }
};
