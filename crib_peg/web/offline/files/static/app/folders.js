// Python's folders, kept in IndexedDB. Each tab works on a copy, and may store its changes only if
// nobody has stored any since it took that copy.

const settled = (request) =>
  new Promise((done, fail) => {
    request.onsuccess = request.oncomplete = () => done(request.result);
    request.onerror = request.onabort = () => fail(request.error ?? new Error("it was not stored"));
  });

// Null where the browser keeps nothing.
export async function openDatabase(root) {
  try {
    const request = indexedDB.open(`crib-peg ${new URL(root).pathname}`, 1);
    request.onupgradeneeded = () => {
      for (const name of ["data", "cache", "revisions"]) request.result.createObjectStore(name);
    };
    return await settled(request);
  } catch {
    return null;
  }
}

export function writeFile(files, path, bytes, modified) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes, { canOwn: true });
  if (modified) files.utime(path, modified, modified);
}

function stamps(files, folder, found = new Map()) {
  for (const name of files.readdir(folder).filter((each) => !each.startsWith("."))) {
    const status = files.stat(`${folder}/${name}`);
    if (files.isDir(status.mode)) stamps(files, `${folder}/${name}`, found);
    else found.set(`${folder}/${name}`, `${status.ino} ${status.size} ${+status.mtime}`);
  }
  return found;
}

// The folder `/name`. `letGo` is called before its files are replaced.
export function storedFolder(files, database, name, letGo = () => {}) {
  let [revision, known] = [null, new Map()];
  const begin = (mode, durability) => database.transaction([name, "revisions"], mode, { durability });
  const revisionIn = async (transaction) => (await settled(transaction.objectStore("revisions").get(name))) ?? 0;
  files.mkdirTree(`/${name}`);

  async function catchUp() {
    if (!database) return;
    const transaction = begin("readonly");
    const latest = await revisionIn(transaction);
    if (latest === revision) return;
    const all = await settled(transaction.objectStore(name).getAll());
    letGo();
    for (const path of stamps(files, `/${name}`).keys()) files.unlink(path);
    for (const { path, bytes, modified } of all) writeFile(files, path, bytes, modified);
    [revision, known] = [latest, stamps(files, `/${name}`)];
  }

  // False if another tab came first. After that or a failure, `catchUp` undoes the changes.
  async function save(durability) {
    const now = stamps(files, `/${name}`);
    const changed = [...new Set([...known.keys(), ...now.keys()])].filter((p) => now.get(p) !== known.get(p));
    if (!database || !changed.length) return true;
    const from = revision;
    revision = null;
    const transaction = begin("readwrite", durability);
    if ((await revisionIn(transaction)) !== from) return false;
    const store = transaction.objectStore(name);
    try {
      for (const path of changed) {
        if (!now.has(path)) store.delete(path);
        else store.put({ path, bytes: files.readFile(path), modified: +files.stat(path).mtime }, path);
      }
      transaction.objectStore("revisions").put(from + 1, name);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await settled(transaction);
    [revision, known] = [from + 1, now];
    return true;
  }

  return { catchUp, save };
}
