import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Connection } from "../wire/connection";
import type { About } from "../wire/messages";

/** A connection for a page that has no table open, and what the server says of itself. */
export function useLobby(): { connection: Connection; about: About | undefined } {
  const about = useSignal<About>();
  const connection: Connection = useMemo(
    () =>
      new Connection({
        onConnect: async () => {
          about.value = await connection.request<About>("about").catch(() => about.value);
        },
      }),
    [],
  );
  useEffect(() => () => connection.close(), [connection]);
  return { connection, about: about.value };
}
