import { Check, Copy } from "lucide";
import { useId, useRef, useState } from "preact/hooks";
import { Button } from "../design/Button";
import { t } from "../words/language";
import "./manage.css";

export function LinkBox({ label, url }: { label: string; url: string }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");

  function copy() {
    input.current?.select();
    // A plain-http address has no clipboard API. If this fails too, the link is left selected.
    if (document.execCommand("copy")) setCopied(url);
  }

  return (
    <div class="field">
      <label class="field-label" for={id}>
        {label}
      </label>
      <div class="link-box">
        <input
          ref={input}
          id={id}
          class="input"
          readOnly
          value={url}
          onFocus={() => input.current?.select()}
        />
        <Button icon={copied === url ? Check : Copy} aria-live="polite" onClick={copy}>
          {t(copied === url ? "link.copied" : "link.copy")}
        </Button>
      </div>
    </div>
  );
}
