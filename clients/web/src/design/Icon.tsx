import type { IconNode } from "lucide";
import { h } from "preact";

/** A Lucide icon. It is decoration: whatever shows it must also say what it means. */
export function Icon({ of }: { of: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
