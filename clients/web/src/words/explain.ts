import { Refusal } from "../wire/refusal";
import { read, t } from "./language";

/** Why something failed, in the viewer's language. */
export function explain(error: unknown): string {
  if (!(error instanceof Refusal)) return t("error.unexpected");
  if (error.reason) return read(error.reason);
  if (error.code === "offline") return t("error.offline");
  if (error.code === "withdrawn") return t("error.withdrawn");
  return error.message;
}
