import { signal } from "@preact/signals";
import type { Command } from "../wire/messages";
import { freshId, freshNonce } from "../wire/random";
import { Refusal } from "../wire/refusal";

const RESEND_MS = 1000;

export interface Stamped extends Command {
  id: string;
  nonce: Uint8Array;
  after: number;
}

export interface Letter {
  command: Command;
  /** Fixed when it first leaves. From then on the server may have it, so it can't be withdrawn. */
  stamped?: Stamped;
  madeAfter: number;
  resolve(seq: number): void;
  reject(error: unknown): void;
}

interface Carrier {
  isReady(): boolean;
  seq(): number;
  /** The latest seq at which the table may have been rewound. */
  upheaval(): number;
  send(command: Stamped): Promise<number>;
}

/**
 * Commands on their way, sent one at a time so that each is bound to a commitment already seen.
 * One whose reply is lost goes again under the same id, which the server carries out only once.
 */
export class Outbox {
  readonly letters = signal<Letter[]>([]);
  private sending = false;

  constructor(private readonly carrier: Carrier) {}

  post(command: Command): Promise<number> {
    return new Promise((resolve, reject) => {
      const letter = { command, madeAfter: this.carrier.seq(), resolve, reject };
      this.letters.value = [...this.letters.value, letter];
      void this.flush();
    });
  }

  withdraw(letter: Letter): void {
    if (letter.stamped) return;
    this.remove(letter);
    letter.reject(new Refusal({ code: "withdrawn", message: "Not sent" }));
  }

  async flush(): Promise<void> {
    const letter = this.letters.value[0];
    if (!letter || this.sending || !this.carrier.isReady()) return;
    this.sending = true;
    try {
      letter.stamped ??= this.stamp(letter);
      letter.resolve(await this.carrier.send(letter.stamped));
      this.remove(letter);
    } catch (error) {
      if (error instanceof Refusal && error.isPassing) {
        await new Promise((resume) => setTimeout(resume, RESEND_MS));
      } else {
        letter.reject(error);
        this.remove(letter);
      }
    }
    this.sending = false;
    void this.flush();
  }

  private stamp({ command, madeAfter }: Letter): Stamped {
    // A command that waited through a rewind must own up to its age, and be refused as stale.
    const after = this.carrier.upheaval() > madeAfter ? madeAfter : this.carrier.seq();
    return { ...command, id: freshId(), nonce: freshNonce(), after };
  }

  private remove(letter: Letter): void {
    this.letters.value = this.letters.value.filter((other) => other !== letter);
  }
}
