import type { ComponentChildren } from "preact";
import type { Dial, Sector } from "../wire/widgets";
import { read, t } from "../words/language";
import "./DialView.css";

const RADIUS = 35;
const GAP_DEGREES = 3;

interface Props {
  dial: Dial;
  /** What stands on each sector, in place of its points. */
  face?(sector: Sector): ComponentChildren;
}

/** Sectors around a hub, turned to the facing. The figures stay upright. */
export function DialView({ dial, face }: Props) {
  const heading = (dial.facing ?? 0) * 45;
  const most = Math.max(1, ...dial.sectors.map(({ points }) => points ?? 0));
  return (
    <figure class="dial">
      <div class="dial-face">
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <g transform={`rotate(${heading})`}>
            {dial.sectors.map((sector) => (
              <path
                key={sector.id}
                class="dial-sector"
                d={arc(sector.bearing, 360 / dial.sectors.length, RADIUS)}
                opacity={sector.points === null ? 0.25 : 0.12 + (0.4 * sector.points) / most}
              />
            ))}
            <path class="dial-bow" d="M0-19l6 9h-12z" />
          </g>
        </svg>
        {dial.sectors.map((sector) => (
          <span key={sector.id} class="dial-place" style={placed(heading + sector.bearing)}>
            {face ? face(sector) : <Points sector={sector} />}
          </span>
        ))}
        {Boolean(dial.held) && (
          <span class="dial-place dial-held" title={t("widgets.held")}>
            <span class="unseen">{t("widgets.held")}: </span>
            {dial.held}
          </span>
        )}
      </div>
      <figcaption class="caption">{read(dial.label)}</figcaption>
    </figure>
  );
}

function Points({ sector }: { sector: Sector }) {
  return (
    <span title={read(sector.label)}>
      <span class="unseen">{read(sector.label)}: </span>
      <b>{sector.points ?? "?"}</b>
    </span>
  );
}

function point(degrees: number, radius: number): [number, number] {
  const radians = (degrees * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

function placed(degrees: number) {
  const [x, y] = point(degrees, RADIUS);
  return { left: `${50 + x}%`, top: `${50 + y}%` };
}

/** An SVG arc about the origin, centred on a bearing. */
export function arc(bearing: number, span: number, radius: number): string {
  const half = span / 2 - GAP_DEGREES;
  const from = point(bearing - half, radius);
  const to = point(bearing + half, radius);
  return `M${from}A${radius} ${radius} 0 ${half > 90 ? 1 : 0} 1 ${to}`;
}
