// Loads the game, and keeps the page in step with it. The rules are all in the WebAssembly module.
import { fetchFile, fetchGroup, fetchManifest, installEventually } from "./downloads.js";
import { connectKeyboard } from "./keyboard.js";
import * as panel from "./panel.js";
import { nameInUse, passwordInUse, restoreFiles, savedName } from "./storage.js";

/** @typedef {import("./game.js").Client} Client */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Status} Status */
/** @typedef {import("./downloads.js").Manifest} Manifest */

const canvas = panel.element("canvas", HTMLCanvasElement);
const touchScreen = matchMedia("(pointer: coarse)").matches;
/** @type {Client | null} Null until the game has loaded, and after it has failed. */
let client = null;
let wantsToJoin = false;
/** @type {Partial<Status>} What the page shows. */
let shown = {};

function join() {
    wantsToJoin = true;
    if (!client) return panel.showWaiting("Loading the game…");
    const name = panel.nameField.value.trim();
    const error = client.set("name", name || "Player") || client.set("cl_password", panel.passwordField.value);
    if (error) return panel.askToJoin(error, shown.needsPassword);
    client.join();
    shown.phase = undefined; // So that a failure is shown even if it comes at once.
    showStatus(client.status());
}

function cancel() {
    wantsToJoin = false;
    if (client) client.leave();
    else panel.askToJoin();
}

/** @param {Status} status */
function showPhase({ phase, reason, needsPassword, needsReload }) {
    if (phase === "joining") panel.showWaiting("Joining…");
    if (phase === "rejoining") panel.showWaiting("The connection to the server was lost. Trying again…");
    if (phase === "playing") {
        panel.hide();
        passwordInUse.set(panel.passwordField.value);
    }
    if (phase === "idle" && needsReload) {
        panel.showFailure("The server now runs another version of the game.");
    } else if (phase === "idle") {
        panel.askToJoin(reason, needsPassword);
        passwordInUse.set(null);
    }
}

/** @param {boolean} on */
function setFullscreen(on) {
    if (on === Boolean(document.fullscreenElement)) return;
    const change = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    (change ?? Promise.reject()).catch(() => client?.set("vid_fullscreen", "0"));
}

/** @param {Status} status */
function showStatus(status) {
    if (status.phase !== shown.phase) showPhase(status);
    if (status.fullscreen !== shown.fullscreen) setFullscreen(status.fullscreen);
    if (status.phase === "playing" && (status.name !== shown.name || shown.phase !== "playing")) {
        panel.nameField.value = status.name;
        savedName.set(status.name);
        nameInUse.set(status.name);
    }
    shown = status;
}

/** @param {Manifest} manifest */
async function loadGame({ wasm, first }) {
    panel.progress.max = [wasm, ...first].reduce((sum, entry) => sum + entry.bytes, 0);
    /** @param {number} bytes */
    const advance = (bytes) => (panel.progress.value += bytes);
    const [module, wasmBinary, install] = await Promise.all([
        import("./game.js"),
        fetchFile(wasm, advance),
        fetchGroup(first, advance),
    ]);
    const game = await module.default({ canvas, wasmBinary });
    install(game.FS);
    panel.progress.hidden = true;
    return game;
}

/**
 * @param {Game} game
 * @param {Manifest} manifest
 */
async function loadTheRest(game, { sounds, later, music }) {
    await installEventually(sounds, game.FS);
    client?.startSound();
    await installEventually(later, game.FS);
    client?.reloadFonts();
    await loadMusic(game, music);
}

/**
 * Fetches each track when the game first wants it, one at a time, for as long as the game runs.
 * @param {Game} game
 * @param {Manifest["music"]} tracks
 */
async function loadMusic(game, tracks) {
    while (client) {
        const { missingMusic } = client.status();
        const track = tracks.find(({ path }) => path === missingMusic);
        if (track) {
            await installEventually([track], game.FS);
            client?.musicArrived(track.path);
        } else {
            await new Promise((resolve) => setTimeout(resolve, 250));
        }
    }
}

/**
 * @param {Game} game
 * @param {Manifest} manifest
 */
function run(game, manifest) {
    const storeFiles = restoreFiles(game.FS);
    const socket = new URL("ws", location.href.replace(/^http/, "ws"));
    const port = location.port || (location.protocol === "https:" ? "443" : "80");
    const started = new game.Client(`${location.hostname}:${port}`, socket.href);
    const error = started.start(touchScreen);
    if (error) throw new Error(error);
    client = started;
    Object.assign(window, { shrapnelReport: () => JSON.parse(started.report()) });

    const giveKeyboard = connectKeyboard(game);
    let restRequested = false;
    let cjkRequested = false;
    const drawFrame = () => {
        if (!client) return;
        client.frame();
        const status = client.status();
        showStatus(status);
        if (status.phase === "playing") giveKeyboard(status.typing);
        // The rest waits until the map has been downloaded.
        if (status.phase === "playing" && status.hasMap && !restRequested) {
            restRequested = true;
            loadTheRest(game, manifest);
        }
        if (status.needsCjkFont && !cjkRequested) {
            cjkRequested = true;
            installEventually(manifest.cjk, game.FS).then(() => client?.reloadFonts());
        }
        requestAnimationFrame(drawFrame);
    };
    requestAnimationFrame(drawFrame);
    new Worker("ticker.js").addEventListener("message", () => client?.update());
    setInterval(storeFiles, 1000);

    const noteFullscreen = () => client?.set("vid_fullscreen", document.fullscreenElement ? "1" : "0");
    document.addEventListener("fullscreenchange", noteFullscreen);
    noteFullscreen();
    // SDL's textures do not survive the loss of the GPU's context. A reload joins again with the same score.
    canvas.addEventListener("webglcontextlost", () => location.reload());
    addEventListener("pagehide", () => {
        client?.leave();
        storeFiles();
    });
    if (wantsToJoin) join();
    else shown = client.status();
}

/** @param {unknown} error */
function fail(error) {
    const detail = error instanceof Error ? error.message : String(error);
    const cause = client ? "The game has stopped" : "The game could not be loaded";
    client = null;
    panel.showFailure(error instanceof WebAssembly.CompileError
        ? `This browser cannot run the game. Update it, or try another. (${detail})`
        : `${cause}: ${detail}`);
}

async function start() {
    // The server takes this as the sign that a WebSocket comes from its own page.
    document.cookie = "shrapnel_page=1; SameSite=Strict";
    addEventListener("error", (event) => event.filename.includes("game.") && fail(event.error));
    panel.cancelButton.addEventListener("click", cancel);
    panel.form.addEventListener("submit", (event) => {
        event.preventDefault();
        if (touchScreen) setFullscreen(true);
        join();
    });

    // The name is taken out of the address, so that the address can be passed on.
    const linkedName = new URLSearchParams(location.search).get("name");
    if (linkedName !== null) history.replaceState(null, "", location.pathname);
    panel.nameField.value = linkedName ?? nameInUse.get() ?? savedName.get() ?? "";
    panel.passwordField.value = passwordInUse.get() ?? "";
    if (linkedName !== null || passwordInUse.get() !== null) join();
    else panel.askToJoin();

    const manifest = await fetchManifest();
    run(await loadGame(manifest), manifest);
}

if (typeof WebAssembly === "object" && "Exception" in WebAssembly && "TransformStream" in window) {
    start().catch(fail);
} else {
    panel.showFailure("This browser cannot run the game: its WebAssembly is too old, or switched off. " +
        "Try a current Chrome, Edge, Firefox or Safari.");
}
