import { X } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { openDialog } from "../design/Dialog";
import { forgetSeat, type KnownSeat, knownSeats } from "../session/known";
import { address } from "../session/links";
import { read, t } from "../words/language";
import { moment } from "../words/time";

/** The seats that this browser has sat in. */
export function KnownTables() {
  const [seats, setSeats] = useState(knownSeats);
  if (seats.length === 0) return null;

  function askToForget(known: KnownSeat) {
    const forget = async () => {
      forgetSeat(known);
      setSeats(knownSeats());
    };
    openDialog(
      <Confirm title={t("home.forget")} onConfirm={forget}>
        {t("home.forget.explained", { title: known.title })}
      </Confirm>,
    );
  }

  return (
    <section class="stack">
      <h2>{t("home.known")}</h2>
      <ul class="known">
        {seats.map((known) => (
          <li key={known.token}>
            <a href={address(known)}>
              <b class="clipped">{known.title}</b>
              <small class="clipped">
                {[known.name, read({ key: `role.${known.role}` }), moment(known.visited)]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </a>
            <Button
              look="quiet"
              icon={X}
              label={`${t("home.forget")}: ${known.title}`}
              onClick={() => askToForget(known)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
