// The WebAssembly module. src/app/web/main.cpp defines it, and browser_client.hpp there explains each part.

export interface Status {
    phase: "idle" | "joining" | "playing" | "rejoining";
    reason: string;
    needsPassword: boolean;
    needsReload: boolean;
    name: string;
    hasMap: boolean;
    fullscreen: boolean;
    typing: boolean;
    needsCjkFont: boolean;
    missingMusic: string;
}

export interface Client {
    start(touchScreen: boolean): string;
    set(variable: string, value: string): string;
    join(): void;
    leave(): void;
    update(): void;
    frame(): void;
    startSound(): void;
    musicArrived(path: string): void;
    reloadFonts(): void;
    status(): Status;
    report(): string;
}

export interface FileSystem {
    mkdirTree(path: string): void;
    writeFile(path: string, content: string | Uint8Array): void;
    readFile(path: string, options: { encoding: "utf8" }): string;
    analyzePath(path: string): { exists: boolean };
}

export interface Game {
    Client: new (server: string, socketUrl: string) => Client;
    FS: FileSystem;
    typeText(text: string): void;
    pasteText(text: string): void;
    enterLine(text: string): void;
}

export default function createGame(options: { canvas: HTMLCanvasElement; wasmBinary: Uint8Array }): Promise<Game>;
