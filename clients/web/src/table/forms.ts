import type { Session } from "../session/session";
import { recall } from "../session/storage";
import type { Values } from "../wire/fields";
import type { FirstForecast, Offer, Subject } from "../wire/panels";
import { Refusal } from "../wire/refusal";

/** Enough of an offer to find it again after an update. */
export type OfferName = Pick<Offer, "id" | "actor" | "encounter">;

export function offerKey(offer: OfferName): string {
  return `${subjectKey(offer)}/${offer.id}`;
}

export function subjectKey({ actor, encounter }: Subject): string {
  return actor ? `character:${actor}` : `encounter:${encounter ?? ""}`;
}

/** Where this browser keeps the habits of last time, and those habits by offer. */
export function choicesAt(session: Session): [key: string, choices: Record<string, Values>] {
  const key = `choices.${session.link.table}`;
  return [key, recall(key, {})];
}

interface FormReply {
  offer: Offer;
  forecast?: FirstForecast | null;
}

/** Updates name the actions but leave out their forms, which are fetched here. */
export class Forms {
  private readonly asked = new Map<string, { seq: number; answer: Promise<Offer | null> }>();
  private readonly known = new Map<string, Offer>();
  private readonly forecasts = new Map<string, { seq: number; forecast?: FirstForecast }>();

  constructor(private readonly session: Session) {}

  /** Null if it is no longer offered. The server is asked once for each state of the table. */
  fetch(name: OfferName): Promise<Offer | null> {
    const [key, seq] = [offerKey(name), this.session.seq.peek()];
    const earlier = this.asked.get(key);
    if (earlier?.seq === seq) return earlier.answer;
    const answer = this.ask(name);
    this.asked.set(key, { seq, answer });
    answer.catch(() => this.asked.delete(key));
    return answer;
  }

  /** The form as it last was, to show while the present one is on its way. */
  last(name: OfferName): Offer | undefined {
    return this.known.get(offerKey(name));
  }

  /** The one that came with its form, unless the table has changed since. */
  forecast(name: OfferName): FirstForecast | undefined {
    const given = this.forecasts.get(offerKey(name));
    return given?.seq === this.session.seq.value ? given.forecast : undefined;
  }

  keep(offer: Offer): void {
    // Saving an old copy of something would undo the changes made to it since.
    if (offer.values || offer.unavailable) this.known.delete(offerKey(offer));
    else this.known.set(offerKey(offer), offer);
  }

  private async ask(name: OfferName): Promise<Offer | null> {
    const { id: action, actor, encounter } = name;
    const habits = choicesAt(this.session)[1][offerKey(name)] ?? {};
    try {
      const about = { action, actor, encounter, patch: true, forecast: habits };
      const { offer, forecast } = await this.session.request<FormReply>("form", about);
      this.keep(offer);
      const seq = this.session.seq.peek();
      this.forecasts.set(offerKey(name), { seq, forecast: forecast ?? undefined });
      return offer;
    } catch (error) {
      if (error instanceof Refusal && !error.isTemporary) return null;
      throw error;
    }
  }
}
