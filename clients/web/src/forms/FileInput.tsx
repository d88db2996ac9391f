import { Upload } from "lucide";
import { Icon } from "../design/Icon";
import "./FileInput.css";

interface Props {
  label: string;
  accept?: string;
  disabled?: boolean;
  onChoose(file: File): void;
}

/** A browser's own control speaks the browser's language, so ours is drawn over it. */
export function FileInput({ label, accept, disabled, onChoose }: Props) {
  return (
    <label class="file-input">
      <Icon of={Upload} />
      <span>{label}</span>
      <input
        type="file"
        title=""
        accept={accept}
        disabled={disabled}
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          // Or else a file that was refused, mended and chosen again would count as no change.
          input.value = "";
          if (file) onChoose(file);
        }}
      />
    </label>
  );
}
