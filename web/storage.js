// What lasts in the browser: the player's key, settings and name, and this tab's place in the match.

const HOME = "/home/player";
// These are the files of the desktop game, and each names its format's version in its first line.
const KEPT_FILES = ["player.key", "settings.cfg"];

/**
 * A browser that blocks storage throws on every use of it. The game then runs, and forgets.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 */
function item(area, name) {
    const key = `shrapnel/1/${name}`;
    return {
        get() {
            try {
                return window[area].getItem(key);
            } catch {
                return null;
            }
        },
        /** @param {string | null} value */
        set(value) {
            try {
                if (value === null) window[area].removeItem(key);
                else window[area].setItem(key, value);
            } catch {
                console.warn(`this browser does not store ${name}`);
            }
        },
    };
}

export const savedName = item("localStorage", "name");
// Another tab may play under another name.
export const nameInUse = item("sessionStorage", "name");
// Set while this tab plays, so that a reload joins again. It is empty for a server with no password.
export const passwordInUse = item("sessionStorage", "password");

/**
 * Puts the stored files into the game's file system.
 * @param {import("./game.js").FileSystem} files
 * @returns {() => void} A function that stores the files which the game has changed since.
 */
export function restoreFiles(files) {
    files.mkdirTree(HOME);
    const kept = KEPT_FILES.map((name) => {
        // `content` is what the file held when it was last stored or restored.
        return { path: `${HOME}/${name}`, stored: item("localStorage", name), content: "" };
    });
    const restore = () => {
        for (const file of kept) {
            const content = file.stored.get();
            if (content !== null && content !== file.content) files.writeFile(file.path, content);
            file.content = content ?? file.content;
        }
    };
    restore();
    addEventListener("storage", restore); // Another tab has stored something.
    return () => {
        for (const file of kept.filter(({ path }) => files.analyzePath(path).exists)) {
            const content = files.readFile(file.path, { encoding: "utf8" });
            if (content !== file.content) file.stored.set(content);
            file.content = content;
        }
    };
}
