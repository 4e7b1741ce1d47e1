// Lets the browser's Back close the dialog, by an entry that the dialog adds to the history.
//
// A dialog that is closed in another way leaves its entry for the next one, and Back then goes on past it. Taking the
// entry away would be a navigation, and could cancel one that the page has just begun.

let isAtDialogEntry = hasDialogState();
const pageAddress = location.href;

function hasDialogState() {
  return history.state?.isDialog === true;
}

/** Call this when the dialog opens. */
export function addDialogEntry() {
  if (!hasDialogState()) history.pushState({ isDialog: true }, "");
  isAtDialogEntry = true;
}

export function closeOnBack(dialog) {
  addEventListener("popstate", () => {
    const hasGoneBack = isAtDialogEntry && !hasDialogState() && location.href === pageAddress;
    isAtDialogEntry = hasDialogState();
    if (!hasGoneBack) return;
    if (dialog.open) {
      dialog.close();
    } else {
      history.back();
    }
  });
}
