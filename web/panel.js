// The panel in front of the game: it shows progress, asks for a name and a password, and explains failures.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
    return found;
}

export const form = element("join", HTMLFormElement);
export const nameField = element("name", HTMLInputElement);
export const passwordField = element("password", HTMLInputElement);
export const cancelButton = element("cancel", HTMLButtonElement);
export const progress = element("progress", HTMLProgressElement);
const panel = element("panel", HTMLElement);
const message = element("message", HTMLElement);

element("reload", HTMLButtonElement).addEventListener("click", () => location.reload());

/**
 * @param {string} text
 * @param {boolean} isProblem
 * @param {string[]} parts The ids of the rows and buttons to show.
 */
function show(text, isProblem, parts) {
    panel.hidden = false;
    message.textContent = text;
    message.classList.toggle("problem", isProblem);
    for (const id of ["name-row", "password-row", "play", "cancel", "reload"]) {
        element(id, HTMLElement).hidden = !parts.includes(id);
    }
}

export function askToJoin(reason = "", needsPassword = false) {
    show(reason, !needsPassword || passwordField.value !== "", ["name-row", "play", needsPassword ? "password-row" : ""]);
    const field = needsPassword ? passwordField : nameField;
    // On a phone, the keyboard would cover the reason.
    if (needsPassword || !matchMedia("(pointer: coarse)").matches) field.select();
}

/** @param {string} text */
export function showWaiting(text) {
    show(text, false, ["cancel"]);
}

/** @param {string} text */
export function showFailure(text) {
    progress.hidden = true;
    show(text, true, ["reload"]);
}

export function hide() {
    panel.hidden = true;
}
