// The text that SDL cannot get from key presses: the clipboard, input methods and screen keyboards.
import { element } from "./panel.js";

/** @param {KeyboardEvent} event */
function isForBrowser({ key, code, ctrlKey, metaKey, shiftKey }) {
    // On a layout with no Latin letters, browsers take a shortcut by the key's position.
    const letter = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
    const shortcuts = ["v", "r", "l", "+", "=", "-", "0"];
    return key === "F12" || (shiftKey && key === "Insert") || ((ctrlKey || metaKey) && shortcuts.includes(letter));
}

/**
 * @param {import("./game.js").Game} game
 * @returns {(typing: boolean) => void} Call this in each frame in which the game has the keyboard.
 */
export function connectKeyboard(game) {
    const surface = element("game", HTMLElement);
    const line = element("line", HTMLFormElement);
    const field = element("line-text", HTMLInputElement);
    const onScreen = () => line.classList.contains("on-screen");

    element("canvas", HTMLCanvasElement).addEventListener("pointerdown", ({ pointerType }) => {
        line.classList.toggle("on-screen", pointerType === "touch");
    });
    surface.addEventListener("contextmenu", (event) => event.target === field || event.preventDefault());
    // SDL cancels nearly every key. The game still sees these, but the browser acts on them too.
    addEventListener("keydown", (event) => {
        if (isForBrowser(event)) event.preventDefault = () => {};
    }, true);
    for (const type of ["keydown", "keypress"]) {
        line.addEventListener(type, (event) => {
            const composing = event instanceof KeyboardEvent && event.isComposing;
            if (onScreen() || composing) event.stopPropagation();
        });
    }

    field.addEventListener("paste", (event) => {
        if (onScreen()) return;
        event.preventDefault();
        game.pasteText(event.clipboardData?.getData("text") ?? "");
    });
    field.addEventListener("compositionend", ({ data }) => onScreen() || game.typeText(data));
    line.addEventListener("submit", (event) => {
        event.preventDefault();
        if (onScreen()) game.enterLine(field.value);
        field.value = "";
    });

    return (typing) => {
        if (line.hidden === typing) field.value = "";
        line.hidden = !typing;
        if (!(typing ? line : surface).contains(document.activeElement)) (typing ? field : surface).focus();
    };
}
