import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** When the focused control has just left the page, focus goes back to the actions, not to the top. */
export function useReturningFocus(panel: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = panel.current;
    if (!element) return;
    let last: Element | null = null;
    const note = ({ target }: Event) => {
      last = element.contains(target as Node) ? (target as Element) : null;
    };
    const observer = new MutationObserver(() => {
      if (last && !last.isConnected && document.activeElement === document.body) element.focus();
    });
    observer.observe(element, { childList: true, subtree: true });
    document.addEventListener("focusin", note);
    return () => {
      observer.disconnect();
      document.removeEventListener("focusin", note);
    };
  }, [panel]);
}

export function isTyping(): boolean {
  return document.activeElement?.matches("textarea, input, select") ?? false;
}
