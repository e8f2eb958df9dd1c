// Templates build elements, never strings of markup, so whatever they are given is shown as text.
import htm from "../vendor/htm/htm.js";
import { h } from "../vendor/preact/preact.js";

export * from "../vendor/preact/hooks.js";
export { createContext, render } from "../vendor/preact/preact.js";
export const html = htm.bind(h);
