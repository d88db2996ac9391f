import type { IconNode } from "lucide";
import type { ButtonHTMLAttributes, Ref } from "preact";
import { Icon } from "./Icon";
import "./Button.css";

export interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
  look?: "plain" | "primary" | "quiet" | "danger";
  icon?: IconNode;
  /** The name of a button that shows only its icon. */
  label?: string;
  ref?: Ref<HTMLButtonElement>;
}

export function Button({ look = "plain", icon, label, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class="button"
      data-look={look}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon && <Icon of={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}
