import { CircleAlert, CircleCheck, EyeOff, type IconNode, Info, TriangleAlert } from "lucide";
import type { ComponentChildren } from "preact";
import type { Tone } from "../wire/widgets";
import { Icon } from "./Icon";
import "./Notice.css";

const ICONS: Record<Tone | "secret", IconNode> = {
  plain: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  bad: CircleAlert,
  secret: EyeOff,
};

interface Props {
  tone?: Tone | "secret";
  role?: "alert" | "status";
  children: ComponentChildren;
}

export function Notice({ tone = "plain", role, children }: Props) {
  return (
    <div class="notice" data-tone={tone} role={role}>
      <Icon of={ICONS[tone]} />
      <div>{children}</div>
    </div>
  );
}

/** A word or two of status. Each tone has its own icon, so that colour isn't the only signal. */
export function Badge({ tone = "plain", children }: Props) {
  return (
    <span class="badge" data-tone={tone}>
      {tone !== "plain" && <Icon of={ICONS[tone]} />}
      {children}
    </span>
  );
}
