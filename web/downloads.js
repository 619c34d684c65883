// Fetches the game's files. scripts/pack_web.py lists them in files.json, in groups by when they are needed.

/** @typedef {{url: string, path: string, bytes: number}} Entry `path` is in the game's file system. */
/** @typedef {{wasm: Entry, first: Entry[], sounds: Entry[], later: Entry[], music: Entry[], cjk: Entry[]}} Manifest */
/** @typedef {(bytes: number) => void} OnProgress */

// The server paces each connection by itself, so more would lengthen the queue that the players' snapshots wait in.
const FILES_AT_ONCE = 3;

/** @param {string} url */
async function get(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
    return response;
}

/** @returns {Promise<Manifest>} */
export async function fetchManifest() {
    return (await get("files.json")).json();
}

/**
 * @param {Entry} entry
 * @param {OnProgress} onProgress
 */
export async function fetchFile({ url }, onProgress = () => {}) {
    const counter = new TransformStream({
        transform(chunk, controller) {
            onProgress(chunk.length);
            controller.enqueue(chunk);
        },
    });
    return new Uint8Array(await new Response((await get(url)).body?.pipeThrough(counter)).arrayBuffer());
}

/**
 * @param {Entry[]} entries
 * @param {OnProgress} [onProgress]
 * @returns {Promise<(files: import("./game.js").FileSystem) => void>} A function that installs the files.
 */
export async function fetchGroup(entries, onProgress) {
    const contents = new Map();
    const waiting = entries.values();
    const fetchWaiting = async () => {
        for (const entry of waiting) contents.set(entry.path, await fetchFile(entry, onProgress));
    };
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, fetchWaiting));
    return (files) => {
        for (const [path, content] of contents) {
            files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
            files.writeFile(path, content);
        }
    };
}

/**
 * For files that the match can do without. It tries until they have arrived.
 * @param {Entry[]} entries
 * @param {import("./game.js").FileSystem} files
 */
export async function installEventually(entries, files) {
    for (;;) {
        try {
            return (await fetchGroup(entries))(files);
        } catch {
            await new Promise((resolve) => setTimeout(resolve, 10_000));
        }
    }
}
