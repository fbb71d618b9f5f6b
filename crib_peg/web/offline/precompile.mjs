// Run by Node with Pyodide's folder and a folder of Python. Each .py there becomes a .pyc.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const python = await loadPyodide();
python.mountNodeFS("/stage", folder);
python.runPython(`
import pathlib, py_compile
for source in pathlib.Path("/stage").rglob("*.py"):
    py_compile.compile(
        source,
        source.with_suffix(".pyc"),
        dfile=str(source.relative_to("/stage")),
        doraise=True,
        optimize=0 if "crib_peg" in source.parts else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
