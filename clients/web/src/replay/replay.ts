import { batch, computed, signal } from "@preact/signals";
import { toastError } from "../design/Toasts";
import type { Table } from "../table/table";
import type { Line } from "../wire/lines";
import type { View } from "../wire/panels";

/** The entries that one `marks` request covers. */
const WINDOW = 1000;
const PAUSE_MS = 1500;

interface Marks {
  marks: Line[];
  last: number;
  live: [first: number, last: number][];
}

/** A place in the log that the page is drawn at, while the live table goes on. It only reads. */
export class Replay {
  /** Where it has been asked to be. The page follows as soon as the server answers. */
  readonly seq = signal(1);
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  /** The seat that a GM is looking from. */
  readonly viewAs = signal<string | null>(null);
  readonly shown = signal<{ seq: number; lines: Line[] }>({ seq: 0, lines: [] });

  private readonly windows = signal<Record<number, Marks>>({});
  private readonly live = signal<Marks["live"]>([]);
  private readonly loadedAt = new Map<number, number>();
  private isFetching = false;
  private isOver = false;
  private timer?: ReturnType<typeof setTimeout>;
  /** The encounter on show, whose board is the only one that is sent. */
  private readonly encounter = computed(() => this.table.encounter.value?.id);

  /** Those of the stretches visited so far, so that a long log costs no more than a short one. */
  readonly marks = computed(() => Object.values(this.windows.value).flatMap(({ marks }) => marks));

  readonly isAbandoned = computed(() => {
    const { seq } = this.shown.value;
    return !this.live.value.some(([first, last]) => first <= seq && seq <= last);
  });

  constructor(private readonly table: Table) {}

  get last(): number {
    return this.table.session.seq.value;
  }

  /** Returns how to go back to the live table. */
  begin(seq: number): () => void {
    this.seek(seq);
    const stopFollowing = this.encounter.subscribe(() => void this.catchUp());
    return () => {
      stopFollowing();
      this.isOver = true;
      clearTimeout(this.timer);
      this.table.replayed.value = null;
    };
  }

  seek(seq: number): void {
    const onward = this.table.verifier.witness.value?.isCall(seq)
      ? Math.sign(seq - this.seq.value)
      : 0;
    this.seq.value = Math.max(1, Math.min(seq + onward, this.last));
    void this.catchUp();
  }

  /** To the next or the previous mark, or failing that to the edge of what has been visited. */
  skip(direction: 1 | -1): void {
    const here = this.seq.value;
    const ahead = this.marks.value
      .map(({ seq }) => seq)
      .filter((seq) => (seq - here) * direction > 0);
    const nearest = direction > 0 ? ahead[0] : ahead.at(-1);
    const isNear = nearest !== undefined && Math.abs(nearest - here) <= WINDOW;
    this.seek(isNear ? nearest : here + direction * WINDOW);
  }

  lookThrough(seat: string | null): void {
    this.viewAs.value = seat;
    void this.catchUp();
  }

  playOrPause(): void {
    clearTimeout(this.timer);
    this.isPlaying.value = !this.isPlaying.value;
    if (this.isPlaying.value) this.seek(this.seq.value < this.last ? this.seq.value + 1 : 1);
  }

  /** One request at a time, for wherever the slider is by then. */
  private async catchUp(): Promise<void> {
    clearTimeout(this.timer);
    if (this.isFetching) return;
    this.isFetching = true;
    const [seq, seat, encounter] = [this.seq.value, this.viewAs.value, this.encounter.value];
    await this.show(seq, seat, encounter).catch((error) => {
      this.isPlaying.value = false;
      toastError(error);
    });
    this.isFetching = false;
    if (this.isOver) return;
    const isSamePlace = seat === this.viewAs.value && encounter === this.encounter.value;
    if (seq !== this.seq.value || !isSamePlace) return this.catchUp();
    if (seq >= this.last) this.isPlaying.value = false;
    if (this.isPlaying.value) {
      this.timer = setTimeout(() => this.seek(seq + 1), PAUSE_MS / this.speed.value);
    }
  }

  private async show(seq: number, seat: string | null, encounter?: string): Promise<void> {
    const { session, replayed } = this.table;
    const [{ view }, { lines }] = await Promise.all([
      session.request<{ view: View }>("replay", { seq, seat, look: { encounter, more: false } }),
      session.request<{ lines: Line[] }>("history", { before: seq + 1, limit: 1 }),
      this.loadMarks(seq),
    ]);
    if (this.isOver) return;
    batch(() => {
      replayed.value = view;
      const told = lines.filter((line) => line.seq === seq && !(seat && line.private));
      this.shown.value = { seq, lines: told };
    });
  }

  /** The stretch around an entry and the one before it, afresh if the log has grown since. */
  private async loadMarks(seq: number): Promise<void> {
    const window = Math.floor((seq - 1) / WINDOW);
    for (const each of window > 0 ? [window - 1, window] : [window]) {
      const now = this.last;
      if (this.loadedAt.get(each) === now) continue;
      const marks = await this.table.session.request<Marks>("marks", { since: each * WINDOW });
      this.loadedAt.set(each, now);
      this.windows.value = { ...this.windows.value, [each]: marks };
      this.live.value = marks.live;
    }
  }
}
