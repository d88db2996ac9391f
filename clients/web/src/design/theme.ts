import { effect, signal } from "@preact/signals";
import { recall, remember } from "../session/storage";
import "./theme.css";

export const THEMES = ["auto", "dark", "light"] as const;

export const theme = signal(recall<(typeof THEMES)[number]>("theme", "auto"));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  remember("theme", theme.value);
});
