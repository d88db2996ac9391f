import { computed } from "@preact/signals";
import { language } from "./language";

const formats = computed(() => ({
  today: new Intl.DateTimeFormat(language.value, { timeStyle: "short" }),
  otherDay: new Intl.DateTimeFormat(language.value, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  }),
}));

/** A time of day, with its date unless that is today. */
export function moment(milliseconds: number): string {
  const date = new Date(milliseconds);
  const isToday = date.toDateString() === new Date().toDateString();
  return formats.value[isToday ? "today" : "otherDay"].format(date);
}
