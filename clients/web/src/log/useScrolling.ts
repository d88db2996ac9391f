import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_PIXELS = 40;

/** Keeps a list at its end while following. Otherwise it keeps what is being read where it is. */
export function useScrolling(following: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const anchor = useRef<{ element: HTMLElement; offset: number }>(null);
  const isFollowing = useRef(following);
  isFollowing.current = following;

  function settle() {
    const list = scroller.current;
    if (!list) return;
    if (isFollowing.current) list.scrollTop = list.scrollHeight;
    else if (anchor.current?.element.isConnected) {
      const drift = anchor.current.element.offsetTop - anchor.current.offset;
      if (drift !== 0) list.scrollTop += drift;
    }
    noteAnchor();
  }

  function noteAnchor() {
    const list = scroller.current;
    const entries = list ? [...list.querySelectorAll<HTMLElement>("[data-seq]")] : [];
    const element = entries.find(({ offsetTop }) => offsetTop >= (list?.scrollTop ?? 0));
    anchor.current = element ? { element, offset: element.offsetTop } : null;
  }

  function isAtEnd(): boolean {
    const list = scroller.current;
    return !list || list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_PIXELS;
  }

  useLayoutEffect(settle);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(settle);
    const list = scroller.current;
    for (const part of list ? [list, ...list.children] : []) observer.observe(part);
    return () => observer.disconnect();
  }, []);

  return { scroller, noteAnchor, isAtEnd };
}
