import { batch, signal } from "@preact/signals";
import { recall, remember } from "../session/storage";
import type { Argument, Arguments } from "../wire/phrases";
import { type Dictionary, Phrasebook } from "./render";

export const LANGUAGES = {
  en: { name: "English", load: () => import("virtual:words/en") },
  es: { name: "Español", load: () => import("virtual:words/es") },
  ru: { name: "Русский", load: () => import("virtual:words/ru") },
};

export type Language = keyof typeof LANGUAGES;

export const language = signal<Language>(preferredLanguage());

const pageWords = signal(new Phrasebook("en", {}));
const serverWords = signal(new Phrasebook("en", {}));

/** The page's own words, from the `words.toml` beside each feature. */
export function t(key: string, args?: Arguments): string {
  return pageWords.value.render({ key, args });
}

/** A phrase or label from the server, in the viewer's language. */
export function read(label: Argument | undefined): string {
  return serverWords.value.render(label);
}

export async function loadLanguage(wanted: Language): Promise<void> {
  const [page, server] = await Promise.all([LANGUAGES[wanted].load(), fetchWords(wanted)]);
  batch(() => {
    language.value = wanted;
    pageWords.value = new Phrasebook(wanted, page.default);
    serverWords.value = new Phrasebook(wanted, server);
  });
  document.documentElement.lang = wanted;
}

export async function chooseLanguage(wanted: Language): Promise<void> {
  await loadLanguage(wanted);
  remember("language", wanted);
}

async function fetchWords(wanted: Language): Promise<Dictionary> {
  const response = await fetch(`/words/${wanted}.json`);
  if (!response.ok) throw new Error(`The server has no words for ${wanted}`);
  return response.json();
}

function preferredLanguage(): Language {
  const wishes = [recall("language", ""), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((wish): wish is Language => Object.hasOwn(LANGUAGES, wish)) ?? "en";
}
