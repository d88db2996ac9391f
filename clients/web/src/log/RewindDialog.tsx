import { Dialog, useCloseDialog } from "../design/Dialog";
import { Form } from "../forms/Form";
import { useTable } from "../table/table";
import { t } from "../words/language";

/** Asks the GM for a reason, then puts the world back as it was after entry `to`. */
export function RewindDialog({ to }: { to: number }) {
  const { session } = useTable();
  const close = useCloseDialog();
  return (
    <Dialog title={t("log.rewind")}>
      <p>{t("log.rewind.explained")}</p>
      <Form
        fields={[{ kind: "text", name: "reason", label: t("log.rewind.reason"), longest: 500 }]}
        submit={t("log.rewind")}
        onSubmit={(values) =>
          session.act({ action: "rewind", args: { ...values, to } }).then(close)
        }
        onCancel={close}
      />
    </Dialog>
  );
}
