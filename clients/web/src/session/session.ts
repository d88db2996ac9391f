import { batch, computed, signal } from "@preact/signals";
import { Connection } from "../wire/connection";
import type { Command, Opened, Push, Update, ViewChanges } from "../wire/messages";
import type { MenuEntry, Role, TablePanel, View } from "../wire/panels";
import { type Edit, patched } from "../wire/patches";
import { Refusal } from "../wire/refusal";
import { deviceName } from "./device";
import type { LastView } from "./lastView";
import type { Link } from "./links";
import { isRewind, Log, type Page } from "./log";
import { Outbox, type Stamped } from "./outbox";
import type { Unsent } from "./unsent";

/** Everything that the server pushes, and what this page does, in the order that it happens. */
export type SessionEvent =
  | Push
  | ({ op: "opened" } & Opened)
  | { op: "sending"; command: Stamped }
  | { op: "accepted"; command: Stamped; seq: number }
  /** A command that an earlier page left unsent has been refused or withdrawn. */
  | { op: "returned"; unsent: Unsent; error: unknown };

type Reply = Record<string, unknown>;

/** One seat's live copy of one table. It knows nothing of how that is drawn. */
export class Session {
  readonly view = signal<View>({});
  readonly seq = signal(0);
  readonly seat = signal<string | null>(null);
  readonly online = signal<string[]>([]);
  /** Until then, any view is the one that this browser kept. */
  readonly hasOpened = signal(false);
  /** When the view was last known to be up to date. */
  heardAt = 0;
  /** Why the table is closed to this link for good, once it is. */
  readonly ended = signal<Refusal | "removed" | "deleted" | null>(null);
  /** Whether updates are arriving and requests can be sent. */
  readonly live = computed(() => this.connection.connected.value && this.isOpen.value);
  readonly table = computed(() => this.view.value.table as TablePanel | undefined);
  readonly role = computed<Role>(() => {
    const seats = this.table.value?.seats;
    return seats?.find(({ id }) => id === this.seat.value)?.role ?? "spectator";
  });

  readonly device: string;
  readonly connection: Connection = new Connection({
    onConnect: () => void this.open(),
    onPush: (push) => this.receive(push),
  });
  readonly log = new Log((before) => this.request<Page>("history", { before }));
  readonly outbox = new Outbox({
    device: () => this.device,
    isReady: () => this.live.value,
    seq: () => this.seq.value,
    heardAt: () => this.heardAt,
    lastNews: () => this.log.lines.peek().at(-1)?.seq ?? 0,
    lastRewind: () => this.lastRewind,
    send: (command) => this.send(command),
    giveBack: (unsent, error) => this.emit({ op: "returned", unsent, error }),
  });

  private readonly isOpen = signal(false);
  private readonly listeners = new Set<(event: SessionEvent) => void>();
  private readonly answers = new Map<string, unknown>();
  private head?: Uint8Array;
  private lastRewind = 0;
  private lookingAt?: string;
  /** The role in which the log's lines were read. */
  private readAs?: Role;

  constructor(readonly link: Link) {
    this.device = deviceName(link.table);
  }

  /** Resolves with the command's seq once it is durable, however many reconnections that takes. */
  act(command: Command): Promise<number> {
    const offers = this.view.peek().offers as MenuEntry[] | undefined;
    return this.outbox.post(command, offers?.find(({ id }) => id === command.action)?.label);
  }

  /** Shows the table as it was, until it can be opened. */
  showLast(seat: string | null, { seq, time, view, lines }: LastView): void {
    if (this.seq.peek() > 0) return;
    this.heardAt = time;
    batch(() => {
      this.log.restart(lines, false);
      this.show(seat, seq, view);
    });
  }

  request<T>(op: string, args?: object): Promise<T> {
    const reply = this.connection.request<T>(op, args);
    return args && "patch" in args
      ? reply.then((each) => this.whole(op, each as Reply) as T)
      : reply;
  }

  /** Only one encounter's board and offers are sent. */
  async look(encounter: string): Promise<void> {
    if (encounter === this.lookingAt) return;
    this.lookingAt = encounter;
    // After a failure, opening the table again says what is being looked at.
    await this.request<ViewChanges>("look", { encounter, more: false }).then(
      (changes) => this.change(changes),
      () => this.live.peek() && this.connection.reconnect(),
    );
  }

  /** Listeners hear of an event after it has been applied. Returns how to stop listening. */
  listen(listener: (event: SessionEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  close(): void {
    this.connection.close();
  }

  /** `form` and `offers` may answer with edits to their last answer, if asked to. */
  private whole(op: string, reply: Reply): Reply {
    const key = op === "form" ? "offer" : op;
    const answer = reply[key] ?? patched(this.answers.get(op), reply.patch as Edit[]);
    this.answers.set(op, answer);
    return { ...reply, [key]: answer };
  }

  private async open(): Promise<void> {
    this.isOpen.value = false;
    const held = this.head && { since: this.seq.value, head: this.head };
    const look = { encounter: this.lookingAt, more: false };
    const wanted = { offers: "menu", patches: true, calls: true, look };
    try {
      const opened = await this.request<Opened>("open", { ...this.link, ...held, ...wanted });
      if (opened.reset) {
        this.head = undefined;
        this.emit({ op: "reset" });
        return this.open();
      }
      batch(() => this.begin(opened));
      this.emit({ ...opened, op: "opened" });
      this.followRole();
      void this.outbox.flush();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isTemporary) this.end(error);
      else if (error.code !== "offline") this.connection.reconnect();
    }
  }

  private begin(opened: Opened): void {
    const leavesGap = !this.head || opened.more;
    if (leavesGap) this.log.restart(opened.lines, opened.more);
    else this.log.append(opened.lines);
    // What came before these lines is unknown, if there is more.
    const rewind = opened.lines.findLast(isRewind) ?? (opened.more ? opened.lines[0] : undefined);
    if (rewind) this.lastRewind = rewind.seq;
    this.head = opened.head;
    this.heardAt = Date.now();
    this.show(opened.seat, opened.seq, opened.view);
    this.outbox.holdOutdated();
    this.isOpen.value = this.hasOpened.value = true;
  }

  private show(seat: string | null, seq: number, view: View): void {
    this.seq.value = seq;
    this.seat.value = seat;
    this.view.value = view;
    this.outbox.keepUnder(`unsent.${this.link.table}.${seat}`);
  }

  private receive(push: Push): void {
    if (push.op === "update") batch(() => this.apply(push));
    if (push.op === "update") this.followRole();
    if (push.op === "presence") this.online.value = push.online;
    if (push.op === "reset") void this.open();
    if (push.op === "bye" && (push.reason === "removed" || push.reason === "deleted")) {
      this.end(push.reason);
    }
    this.emit(push);
  }

  private apply(update: Update): void {
    if (update.lines.some(isRewind)) this.lastRewind = update.seq;
    this.head = update.head;
    this.heardAt = Date.now();
    this.seq.value = update.seq;
    this.change(update);
    this.log.append(update.lines);
  }

  private change({ set, drop, patch = {} }: ViewChanges): void {
    const view = { ...this.view.value, ...set };
    for (const id of drop) delete view[id];
    for (const [id, edits] of Object.entries(patch)) view[id] = patched(view[id], edits);
    this.view.value = view;
  }

  /** A new GM may read earlier private lines, and one who steps down may not. */
  private followRole(): void {
    const [before, role] = [this.readAs, this.role.value];
    this.readAs = role;
    if (!before || before === role) return;
    this.log.reread(this.seq.value).catch(() => {
      this.readAs = before; // so that the next update tries again
    });
  }

  private async send(command: Stamped): Promise<number> {
    this.emit({ op: "sending", command });
    const { seq } = await this.connection.request<{ seq: number }>("act", command, command.id);
    this.emit({ op: "accepted", command, seq });
    return seq;
  }

  private end(reason: Refusal | "removed" | "deleted"): void {
    this.ended.value = reason;
    this.close();
  }

  private emit(event: SessionEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
