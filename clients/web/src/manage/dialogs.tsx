import { openDialog } from "../design/Dialog";
import { InviteDialog } from "./InviteDialog";
import { OwnLinkDialog } from "./OwnLinkDialog";
import { SeatsDialog } from "./SeatsDialog";

export const openInvite = () => openDialog(<InviteDialog />);
export const openOwnLink = () => openDialog(<OwnLinkDialog />);
export const openSeats = () => openDialog(<SeatsDialog />);
