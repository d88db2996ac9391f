import { t } from "../words/language";
import icon from "./icon.svg";
import "./Brand.css";

export function Brand() {
  return (
    <a class="brand" href="/" aria-label={t("common.home")}>
      <img src={icon} alt="" width={28} height={28} />
      <span>Tirada</span>
    </a>
  );
}
